known:
  NAME: [高明, 曾小强, 吕军, 欧阳安静, 陳國華, Agnes294 Dooley940, Hope White, Dr. Seán O'Brien-Foley, Tom Parkinson]
  ID: [ZY20260017, "48213", 11010519491231002X]
  PHONE: [+86 10 6258 1234, (617) 555-0142]
  EMAIL: [hope.w@example.org]
  ADDRESS: [槐树庄, 12 Larch Hollow, 朝阳区]
  BIRTH: ["1958-04-02"]

spellings of what is known:
  - 已告知«高明»，«高 明»，«高»先生，老«高»，高血压、高热如前。
  - «歐陽安靜»来电，«安静»说«欧阳»女士不来。
  - «陈国华»、«国华»、«陳»伯伯、«CHEN GUOHUA»、«Guo-hua»；陈旧性骨折。
  - «AGNES DOOLEY», «dooley, agnes», «Agnes294», «Ａｇｎｅｓ» and «dooley»'s son
  - Mrs «White» has a high white count; we hope «Hope» and mrs «white» agree. «hope white»
  - «sean o'brien» and «OBrien» and «Foley» placed the Foley catheter
  - «Parkinson» has Parkinson's disease
  - «zy2026-0017»，«ＺＹ ２０２６００１７»，«20260017»，见«482 13»，«110105 19491231 002x»
  - 肝素48213 U，1.48213
  - «62581234»，«010-6258 1234»，«617.555.0142»，«5550142»
  - «HOPE.W@EXAMPLE.ORG»
  - 回«槐树庄»，去«朝阳»; «12 larch hollow»
  - «1958年4月2日», «04/02/1958», «2 April 1958», «Apr 2nd, 1958», «19580402», 1958-04-20
  - «58年4月2日», «02APR1958», «ZENGXIAOQIANG», «Zeng Xiaoqiang», «LYU Jun»

found by rule:
  - «1931年3月3日»出生，2026年3月3日生化示低钾。
  - 昨日由«邹梓涵»陪同来院，«欧阳修远»查房，«高娜»诉头痛，请«李»主任会诊。
  - 患者«买买提·艾力»，姓名：«张 伟»，其女«黃麗華»。
  - 家住«北京市朝阳区建国路88号3号楼2单元501室»，电话«１３８ ００１３ ８０００»，住院号：«12»。
  - 送至«河南省周口市太康县马头镇前何村3组»后好转，微信«wx_li2026»。
  - «Priya Patel», «Chidi Okeke» and «Grace Young» met «J. Smith» and Dr. «Foley».
  - «SMITH, JOHN», DOB «3/4/61», MRN «A12345», SSN «123-45-6789», «a.b@example.org»
  - lives at «12 Oak Street, Apt 4, Springfield, IL 62704» with wife «mary»
  - Please call «Ludwig van Beethoven» on «+44 20 7946 0958».
  - Sent the dose to «555-1234», glucose to «617 555 1234». Output «5948472292», 血糖 «138 1234 5678»
  - 籍贯：«山东济南»否认肝炎，住址：«无锡堰桥»无疫区接触史，住院号 «123456» 120/80mmHg，电话«13800138000» 37.5℃
  - MRN «1234567» 72 yo M, acct «555 123 45» 40 mg given. «Susan» Never smoked. Lives in «Boston» Denies pain.
  - Mr. «John Smith» Afebrile. Lives in Assisted Living. «Karen» Non-compliant.
  - 患者«王伟»高热，«刘洋»阳性，«李娜»大出血，«赵磊»重度贫血，«王丽»正常，«陈静»拟PCI，«张杰»疑PE。
  - «王强»副主任医师同意，«李强»服5mg，«刘伟»200ml。Lives in «Springfield». Son «Frank» blood type unknown. 血压计 «0571-8765432»

# The first of each pair is known.
names that are clinical too:
  - [Kim No, "No chest pain. NO FEVER. Mr «No» and «Kim No» agree."]
  - [李娜, "Na 135, Li 0.8, Na+ low. «Li» agrees, as does «Li Na»."]
  - [Mary Low, "Low sodium, potassium Low, LOW BP, Low-grade fever. «Low» was seen."]
  - [Jo Black-Long, "Black stools, Long QT. «Black» underwent surgery; Mrs «Long» pain free."]
  - [周平稳, "生命体征平稳。«周平稳»，«平稳»诉头晕，已告知«平稳»。"]
  - [王伟, «王伟»轻咳，«王伟»行PCI，«王伟»少尿，«王伟»可下床，«王伟»加ACEI。]
  - [王伟, 其兄«王伟强»来院，«王伟»明日出院。]
  - [王伟, «王伟强»陪同。]
  - [王伟, «王伟»强调无过敏史。]
  - [张健康, 既往健康，健康宣教，«健康»同意。]

clinical:
  - 血HCG 152340，CK：125600，铁蛋白升至100500，尿量 850-1275，引流量 250 300 1200，安静时唇周发绀。
  - Viral load 1234567, hCG was 152340, CK peaked at 250300, UOP 250-1275. Norton 12, Clark IV.
  - Frank blood per rectum. Rocky Mountain spotted fever and West Nile IgM. Stevens-Johnson.
  - 肌张力高，余史无殊。予唐力120mg，乐松60mg，金水宝胶囊，周乐康颗粒，易瑞沙，赫赛汀，杭菊花，焦三仙。
  - 3 Way Foley in. Referred to Podiatry.
  - 黄疸加重，高血压，白细胞升高，陈旧性心梗，克罗恩病，帕金森病，Murphy征阴性，余无特殊。
  - 予黄芪、白术、杜仲、何首乌、王不留行、徐长卿、石菖蒲，罗红霉素，华法林，向主任汇报。
  - 心前区疼痛，左心室增大，建立静脉通路2条，7号丝线，青霉素4800000单位，HBV-DNA 1230000 IU/mL。
  - Parkinson's disease, Crohn's, Foley removed, Bell's palsy, Stevens-Johnson syndrome, Murphy's sign.
  - Swan Ganz and Jackson-Pratt drain out. Holter, Doppler and Glasgow Coma Scale 15. May resume Lasix.
  - Platelets 250000, WBC 4500-11000, heparin 25000 units, BP 120/80, 2026-03-04 07:30, rs1801133.
  - Will start Metoprolol Succinate. Brown sputum. White count normal. Day 2 Head CT. E. coli grew.
  - "Past Medical History: Type 2 Diabetes. Long Term Plan: MS Contin, Vitamin D. Review in April."
