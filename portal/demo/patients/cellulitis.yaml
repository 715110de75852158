# Admitted this morning from the emergency department, with no admission note yet. Her antiepileptic
# has not been ordered, and she is allergic to penicillin.
number: DEMO-20
name: 辛雨桐
sex: female
age: 63
language: zh
allergies:
  - 青霉素 | -2900 year | 全身荨麻疹
problems:
  - 2型糖尿病 | E11.9 | -3300 year
  - 癫痫 | G40.9 | -2200 year
encounters:
  - kind: emergency
    title: 急诊内科
    start: 0 05:10
    end: 0 07:50
    vitals:
      0 05:15: {T: 39.1, P: 108, R: 20, BP: 132/78, SpO2: 97}
    results:
      0 05:40: {WBC: 16.8, NEUT: 88.4, Hb: 126, PLT: 268, CRP: 126, Glu: 14.6, Cr: 74, K: 4.0, Na: 138, Lac: 1.6}
    reports:
      0 06:30 | 右下肢静脉超声 | imaging: 右下肢深静脉未见血栓。右小腿皮下软组织水肿，未见液性暗区。
    notes:
      0 06:50 | 急诊病历 | 方小满: |
        主诉：右小腿红肿疼痛3天，发热1天。
        现病史：3天前搔抓右足趾间后出现右小腿红肿、疼痛，范围逐渐扩大。1天前发热，最高39.2℃，伴畏寒。自行外涂莫匹罗星无效。
        既往史：2型糖尿病9年。癫痫6年，近2年未发作。
        查体：T39.1℃，神志清。右小腿前侧片状红肿，皮温高，有压痛。
        诊断：右小腿蜂窝织炎
        处理：留取血培养，收住感染科。
  - kind: inpatient
    title: 感染科住院
    ward: 感染科一病区 15床
    start: 0 08:00
    admission_diagnoses:
      - 右小腿蜂窝织炎 | L03.1
      - 2型糖尿病 | E11.9
      - 癫痫 | G40.9
    vitals:
      0 08:10: {T: 38.6, P: 102, R: 20, BP: 128/76, SpO2: 98, O2: 未吸氧, Mind: 清醒, Wt: 68, Ht: 158}
    results:
      0 08:40: {PCT: 0.92, HbA1c: 8.9, ALT: 24, Alb: 41}
    reports:
      0 08:20 | 血培养 | laboratory: ""
    home_medicines:
      - 盐酸二甲双胍片 | 0.5 g | 口服 | tid | -3200 year
      - 左乙拉西坦片 | 0.5 g | 口服 | bid | -2200 year
    orders:
      - 克林霉素磷酸酯注射液 | 0.6 g | 静脉滴注 | q8h | 0 08:30 | | | 蜂窝织炎
      - 盐酸二甲双胍片 | 0.5 g | 口服 | tid | 0 08:30 | | | 2型糖尿病
    notes:
      0 08:25 | 入院护理评估 | 许念: |
        轮椅入院，右小腿疼痛评分5分。
        个人史：退休教师，不吸烟，不饮酒。
        婚育史：已婚，育有1女。51岁绝经。
