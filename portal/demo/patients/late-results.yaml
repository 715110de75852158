# This morning's potassium is critical and the creatinine has jumped, with potassium chloride and
# spironolactone still running and the apixaban ended by nobody's note. The ALT went unremarked,
# and so did the adrenal nodule in the CT report. A culture and the cytology are still out.
number: DEMO-18
name: 迟报春
sex: male
age: 73
language: zh
allergies:
  - 无已知过敏 | -4 10:00 | | 716186003
encounters:
  - kind: inpatient
    title: 心血管内科住院
    ward: 心内科二病区 16床
    start: -4 09:40
    admission_diagnoses:
      - 慢性心力衰竭急性加重 | I50.9
      - 心房颤动 | I48.9
      - 右侧胸腔积液 | J90
    vitals:
      -4 09:50: {T: 36.8, P: 102, R: 22, BP: 138/84, SpO2: 93, Wt: 74.5}
      -2 06:00: {T: 36.6, P: 88, R: 19, BP: 122/74, SpO2: 96, Wt: 72.0}
      -1 06:00: {T: 36.7, P: 82, R: 18, BP: 114/70, SpO2: 96, Wt: 70.8}
      0 06:00: {T: 36.5, P: 58, R: 18, BP: 98/60, SpO2: 96, O2: 未吸氧, Mind: 清醒, Wt: 69.6}
    results:
      -4 10:20: {WBC: 7.4, Hb: 112, PLT: 186, K: 3.3, Na: 138, Cr: 104, Urea: 8.1, ALT: 38, Alb: 36.5, BNP: 6840}
      -2 06:10: {Hb: 111, K: 4.6, Na: 137, Cr: 118, ALT: 186}
      0 06:10: {Hb: 113, K: 6.6, Na: 135, Cr: 189, Urea: 15.4}
    reports:
      -4 11:30 | 胸部CT平扫 | imaging: 心影增大，右侧中等量胸腔积液，未见气胸。扫及左侧肾上腺见一直径约2.1cm结节。建议进一步行肾上腺增强CT检查。
      -3 15:00 | 胸水细胞学 | pathology: ""
      -3 15:00 | 胸水细菌培养 | laboratory | preliminary: 培养48小时未见细菌生长，以最终报告为准。
    procedures:
      - -3 14:40 | 胸腔穿刺术 | other | 右侧
    orders:
      - 呋塞米注射液 | 40 mg | 静脉注射 | bid | -4 10:30 | -1 10:00
      - 呋塞米片 | 20 mg | 口服 | bid | -1 10:00
      - 螺内酯片 | 20 mg | 口服 | qd | -4 10:30
      - 氯化钾缓释片 | 1 g | 口服 | tid | -4 12:00
      - 阿哌沙班片 | 5 mg | 口服 | bid | -3 20:00 | -1 16:00 | stopped
      - 培哚普利片 | 4 mg | 口服 | qd | -1 10:00
    notes:
      -4 12:10 | 首次病程记录 | 沈一帆: |
        病例特点：老年男性，心力衰竭、心房颤动病史5年，气促、下肢水肿加重1周。双下肺湿啰音，右下肺呼吸音低。NT-proBNP 6840pg/mL，血钾3.3mmol/L，血红蛋白112g/L。
        诊断依据：活动后气促伴水肿，利钠肽明显升高，诊断为慢性心力衰竭急性加重。
        鉴别诊断：胸腔积液为单侧，需与感染及肿瘤鉴别。
        诊疗计划：予呋塞米利尿，加用螺内酯，口服补钾，明日行胸腔穿刺。
      -1 09:30 | 主治医师查房记录 | 林知夏: |
        林知夏主治医师查房：患者气促明显减轻，夜间可平卧，水肿消退。双肺啰音减少。利尿有效，呋塞米改口服，加用培哚普利4mg qd，明晨复查电解质。胸水细胞学结果未回。拟后日出院。
