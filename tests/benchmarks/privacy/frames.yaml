# Model-written sentences in which an identifier is planted. Rules are tuned on `tuning` alone.
tuning:
  en:
    name, cued: ["Seen by {} in clinic.", "Her daughter {} will drive her home.", "Patient: {}", "Discussed with Dr. {} by phone.", "Signed: {}, RN", "Emergency contact is {}.", "His neighbor, {}, found him on the floor."]
    name, no cue: ["{} has had chest pain since Tuesday.", "We left a message for {} about the biopsy.", "The key is with {} until discharge.", "Thank you for sending {} to us.", "A copy goes to {}.", "According to {}, the fall was at noon.", "{} and the team went over the scan."]
    phone: ["Call {} with any questions.", "Phone: {}", "He can be reached on {} after six.", "Left a voicemail at {}."]
    email: ["Send the results to {}.", "Email: {}"]
    id: ["MRN {} was merged.", "Insurance number: {}", "The old chart is filed under {}.", "Her card shows {} on the front."]
    address: ["She lives at {} with her son.", "Address: {}", "Oxygen will be delivered to {}.", "The ambulance went to {} at night."]
  zh:
    name, cued: ["患者{}，男，67岁。", "由其女{}陪同来院。", "今日{}主任医师查房。", "联系人：{}", "已告知家属{}病情危重。", "记录者：{}"]
    name, no cue: ["{}昨晚睡眠欠佳。", "检查单已交给{}。", "据{}回忆，跌倒发生在中午。", "今晨{}体温恢复正常。", "出院带药由{}代为领取。", "下午{}送饭时发现其意识不清。", "钥匙放在{}那里。"]
    phone: ["联系电话：{}。", "有情况请打{}。", "已拨{}无人接听。", "手机{}，随时可联系。"]
    email: ["报告请发至{}。", "邮箱：{}"]
    id: ["身份证号{}。", "住院号：{}", "旧病历归在{}名下。", "核对{}无误。"]
    address: ["家住{}，与子同住。", "现住址：{}", "氧气瓶送至{}。", "救护车赶到{}时患者已清醒。"]
kept aside:
  en:
    name, cued: ["Referred by {} for a second opinion.", "Her husband {} holds the power of attorney.", "Name: {}", "Mrs. {} tolerated the procedure well.", "Dictated by {}, MD", "Next of kin: {}.", "The night nurse, {}, noted a rash.", "I spoke with {} about hospice."]
    name, no cue: ["{} underwent colonoscopy last spring.", "Please fax the summary over to {} today.", "It was {} that first noticed the lump.", "The wheelchair belongs to {}.", "On arrival {} was pale and sweating.", "Both {} and I think surgery can wait.", "Forms were left for {} at the desk.", "After lunch, {} walked twice around the ward.", "No further questions from {}."]
    phone: ["Try {} if there is no answer.", "Tel {}", "The pharmacy line is {}, weekdays only.", "Texted the dose to {}.", "Home ({}) was busy."]
    email: ["Photos of the wound came from {} last night.", "E-mail {} for a copy.", "Portal login <{}>."]
    id: ["Medical record no. {}", "Policy ID {} expired in May.", "Labels printed with {} were discarded.", "Wristband reads {}.", "Billing quoted {} twice."]
    address: ["He resides at {}.", "Home address {}", "Send the walker to {} before Friday.", "Found wandering outside {} by police.", "Discharged to her sister at {}."]
  zh:
    name, cued: ["患儿{}，女，3岁。", "其妻{}代述病史。", "请{}医生会诊。", "姓名：{}", "与患者儿子{}沟通后同意手术。", "手术者：{}", "责任护士{}已行宣教。", "病史由邻居{}提供。"]
    name, no cue: ["{}去年春天做过肠镜。", "出院小结请转交{}保管。", "最早是{}发现了肿块。", "这台轮椅是向{}借的。", "到院时{}面色苍白、大汗。", "我和{}都认为可以暂缓手术。", "午饭后{}在走廊走了两圈。", "费用已由{}结清。", "夜间陪床的是{}。"]
    phone: ["如无人接听可改打{}。", "电话{}", "药房值班号码是{}，仅限工作日。", "已将剂量短信发到{}。", "家里（{}）一直占线。"]
    email: ["伤口照片昨晚由{}发来。", "电子邮件{}", "复印件可写信到{}索取。"]
    id: ["病案号{}", "医保卡号为{}，五月到期。", "印有{}的标签已作废。", "腕带显示{}。", "收费处两次报的都是{}。"]
    address: ["患者现居{}。", "家庭地址{}", "助行器请在周五前寄往{}。", "民警在{}附近发现患者。", "出院后去{}的姐姐家。"]
