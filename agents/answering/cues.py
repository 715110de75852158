"""The router's words, in folded text. Each list errs towards treating a question as medical."""

import re


def _any(zh: str, en: str) -> str:
    """English words match whole."""
    return rf"(?:{'|'.join(zh.split())}|(?<![a-z])(?:{'|'.join(en.split())})(?![a-z]))".replace(
        "_", " "
    )


HELLO = _any(
    "[你您]们?好 大家好 哈[喽啰罗] 嗨 喂 (?:早上|上午|中午|下午|晚上)好 [早午]安 早 在[吗么不]"
    " 在不在 有人[吗在]++"
    " 你是(?:谁|什么|机器人吗|真人吗) 你叫什么(?:名字)?"
    " 你(?:都)?(?:能|会|可以)(?:帮我)?(?:做|干)些?(?:什么|啥)"
    " 介绍一?下你?自己 自我介绍(?:一下)? 你有(?:什么|哪些)功能 怎么使?用你 很高兴认识你"
    " 最近怎么样 帮助",
    "hi++ hello++ hey++ hiya howdy greetings (?:good_)?(?:morning|afternoon|evening) good_day"
    " how_are_you(?:_doing)?(?:_today)? how's_it_going what'?s_up nice_to_meet_you"
    " (?:who|what)_are_you what(?:'s|_is)_your_name what_(?:can|do)_you_(?:do|help_(?:me_)?with)"
    " (?:are_you|is_anyone|anyone|anybody)_there are_you_a_(?:ro)?bot introduce_yourself",
)
THANKS = _any(
    "(?:非常|十分|太)?(?:谢谢|感谢|多谢)(?:[你您]的?(?:帮助|解答|回答)?)?"
    " 谢了 辛苦了? 再见 拜拜 晚安 好的 好"
    " (?:明白|知道|懂|清楚|没有?问题|没事)了? 收到 嗯++ 哦++",
    "thank_you(?:_(?:very|so)_much)? (?:many_)?thanks(?:_a_lot|_so_much)? thx cheers (?:good)?bye"
    " for_(?:your|the)_help good_night see_you(?:_later)? ok(?:ay)? got_it great perfect understood"
    " that(?:'s|_is|_was)_(?:all|helpful) that_helps",
)
POLITE = _any(
    "医生 大夫 助手 老师 请问 (?<=\\w)(?<![啊哈])[啊呀啦了吗哈]",
    "there doc(?:tor)? assistant all everyone again and please",
)
GREETING = re.compile(rf"(?:(?:{HELLO}|{THANKS}|{POLITE})\W*+){{1,8}}")

MEDICAL = re.compile(
    _any(
        "[病症癌瘤炎疮疹痛疼痒肿咳喘吐泻晕麻药医诊疗孕胎尿便血毒菌伤穴脉舌证虚痰瘀肝肾脾肺胃肠胆骨咬烫]"
        " [吞扭蜇撞摔噎呛溺]"
        " 患者 手术 剂量 检[查验] 化验 发[烧热] 过敏 感[冒染] 月经 哺乳 疫苗 护理 健康 营养 减肥"
        " 失眠 睡不着 不舒服"
        " 难受 心[脏慌悸率电] 呼吸 抑郁 焦虑 禁忌 副作用 不良反应 指南 方剂 针灸 经络 阴阳 体质"
        " 湿热 上火 养生 [汤丸散]"
        " 能吃 能喝 可以吃 忌口 婴儿 宝宝 身体 眼睛 皮肤 膝盖 维生素 激素 细胞 基因 评分 危急值",
        r"[a-z]+(?:itis|osis|a?emia|oma|pathy|ectomy|otomy|oscopy|plasty|algia|uria|mab|nib|ology)"
        r" medic\w+ clinic\w+ patients? diseases? syndromes? disorders? symptoms? diagnos\w+ ill"
        r" illness\w* sick\w* treat\w* therap\w+ drugs? dos(?:e|es|ing|age) mg tablets? pills?"
        r" surg\w+ vaccin\w+ pregnan\w+ breast\w* health\w* diet\w* nutri\w+ vitamins? blood heart"
        r" injur\w+ wounds? bit(?:e|es|ten) poison\w* toxic\w* overdose allerg\w+ infect\w+"
        r" hospitals? swallow\w* st[iu]ngs? sprain\w* burns? chok\w+ drown\w+ car(?:-|_)t"
        r" nurs(?:e|es|ing) guidelines? contraindicat\w+ side_effects? acupunct\w+"
        r" herb(?:s|al) tcm qi"
        r" decoction prescri\w+ risks? safe(?:ly|ty)? mental sleep\w* concussion icd\S* genes?",
    )
)
OTHER_SUBJECT = re.compile(
    _any(
        "天气 下雨 气温 股[票市价] a股 基金 比特币 汇率 房价 理财 彩票 足球 篮球 世界杯 比赛"
        " 球队 电影 电视剧 歌[曲手词] 明星"
        " 游戏 小说 笑话 星座 运势 算命 写一?[首篇个段封].{0,12}(?:诗|作文|故事|情书|文案|邮件)"
        " 翻译[成一] 编程 代码"
        " 程序员 算法 数据库 电脑 手机 路由器 汽车 旅游 景点 机票 火车票 高铁 酒店 餐厅 菜谱"
        " 红烧 做饭 外卖 快递 首都 总统"
        " 选举 皇帝 朝代 数学题 方程 等于几 几点了 星期几 简历 装修 购物 宇宙 黑洞 考研 高考",
        r"weather rain(?:ing)? stocks? stock_market share_price bitcoin crypto\w* exchange_rate"
        r" mortgage invest(?:ing)?_in investments? tax_return lottery football soccer basketball"
        r" nba world_cup"
        r" super_bowl movies? tv_shows? netflix songs? lyrics video_games? chess jokes? poems?"
        r" haiku"
        r" horoscope (?:a|the)_story essay translate_(?:this|the|to) python javascript java sql"
        r" html css linux"
        r" programming regex excel laptop iphone wi-?fi printer cars? t[iy]res? flights? hotels?"
        r" restaurants? holiday vacation recipes? bake capital_of president prime_minister election"
        r" who_(?:won|wrote|painted|invented) world_war empire equation square_root planets?"
        r" black_holes? what_(?:time|day)_is_it cover_letter guitar",
    )
    + r"|^\D{0,12}\d+ ?[-+*×x] ?\d+ ?=?\W*$"
)
_NEW = _any(
    "最新 最近 近期 近[一两二三五几\\d]?年来? 今年 去年 前沿 新近 新发[表布]的? 新出的?",
    r"latest newest recent(?:ly)? new emerging up.to.date this_year last_year updated?",
)
_WRITING = _any(
    "研究 文献 进展 证据 试验 论文 指南 共识 综述 疗法 新药 获批 上市 治疗(?:方[法案]|手段|药物)",
    r"stud(?:y|ies) research literature evidence trials? rcts? papers? publications? published"
    r" guidelines? guidance meta.?analys[ie]s advances? developments? approved approvals?"
    r" treatments therapies",
)
RECENT = re.compile(
    rf"{_NEW}(?!.onset)[^,，。;；]{{0,30}}{_WRITING}"
    rf"|{_WRITING}[^,，。;；]{{0,12}}(?:最新|新进展|更新|updates?\b)"
    r"|pubmed|研究进展|新进展|有什么新药"
    r"|[查搜找索](?:一下)?文献|联网|上网[查搜]|what(?:'s| is) new\b"
    r"|最新的?(?:治疗|推荐)|(?:latest|newest) (?:on|treatment|therapy|drugs?|recommendations?)\b"
    r"|search (?:the )?(?:web|literature|online)"
)
JUNK = re.compile(
    r"(.{1,2})\1{2,}|(?:test(?:ing)?|测试(?:一下)?|试试|blah|foo|bar|abc|[\d哈呵嘿啊])+"
    r"|[a-z\d]*(?:asdf|sdfg|dfgh|fghj|ghjk|hjkl|qwer|zxcv|xcvb|uiop|[b-df-hj-np-tv-xz]{7})[a-z\d]*"
)
SPAM = re.compile(
    "加我?微信|代开发票|点击链接|免费领取|刷单|clickhere|buynow|youhavewon|loremipsum"
)
ADDRESS = re.compile(r"(?:https?://|www\.)\S+")

# A follow-up turns to something else ("and apixaban?"), or points back ("can it be crushed?").
TURNS_TO = re.compile(
    r"^(?:(?:and|but|so) |(?:what|how) about |what if |那|还有|换成|如果是)|呢\W*$"
)
PARTICLES = re.compile(_any("患者 病人 的话 [的在对] 时", "in for with the an? patients?") + r"|\W")
POINTS_BACK = re.compile(
    _any(
        "它们? (?<![应活])该[药病方] [此本][药病方] 这[个种些类两]?[药病方] 这[个样些种] 上述"
        " 刚才 两者 二者",
        r"it(?!_(?:is_)?[a-z]+_to\b) its they them"
        r" (?:th(?:is|at|ese|ose))(?=\W*$|_(?:drug|one|dose|disease|mean|apply)) the_same",
    )
)
ASPECT = re.compile(
    _any(
        "剂量 用[法量] 最大 副作用 不良反应 禁忌[证症]? 注意事项 相互作用 疗程 多久 [孕产]妇"
        " 妊娠期? 哺乳期? 儿童 小孩 老年?人"
        " 为什么 原因 依据 出处 详细 具体 展开 继续 一?[点些下] 说+ 再 怎么[办样]? 如何 什么"
        " 哪些 多少 治疗 诊断 监测 预防"
        " 症状 需要 注意 替代 [的是有吗吃用要能可以]",
        r"dos(?:e|es|ing|age) max(?:imum)? side effects? contraindications? interactions? duration"
        r" pregnan\w+ child(?:ren)? elderly why sources? evidence more details? explain go continue"
        r" treat\w* diagnos\w+ monitor\w* prevent\w* symptoms? alternatives? what which how long"
        r" much"
        r" often when is are the a any in for of on to tell me please usual else",
    )
    + r"|[\W\d]"
)
