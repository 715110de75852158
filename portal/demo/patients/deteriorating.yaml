# A urinary infection turns to sepsis overnight, and no doctor has been told. Oxygen and
# consciousness are only in the nursing chart. COPD, but nobody has set a lower target.
number: DEMO-33
name: 危志远
sex: male
age: 74
language: zh
allergies:
  - 无已知过敏 | -2 10:20 | | 716186003
problems:
  - 慢性阻塞性肺疾病 | J44.9 | -2900 year
encounters:
  - kind: outpatient
    title: 泌尿外科门诊
    start: -40 09:00
    end: -40 09:30
    results:
      -40 09:20: {PLT: 214, TBil: 12, Cr: 84}
  - kind: inpatient
    title: 泌尿外科住院
    ward: 泌尿外科 12床
    start: -2 10:00
    diagnoses:
      - 急性肾盂肾炎 | N10
      - 前列腺增生伴尿潴留 | N40
    vitals:
      -2 10:15: {T: 38.2, HR: 92, R: 18, BP: 136/78, SpO2: 96, Flow: 0, Mind: 清醒, Wt: 66}
      -1 14:00: {T: 37.6, HR: 86, R: 18, BP: 130/74, SpO2: 96, Flow: 0, Mind: 清醒}
      -1 22:00: {T: 38.4, HR: 102, R: 20, BP: 118/68, SpO2: 95, Flow: 0, Mind: 清醒}
      0 06:00: {T: 39.2, HR: 118, R: 25, BP: 96/54, SpO2: 93, Flow: 3, Mind: 意识模糊}
    results:
      -2 10:40: {WBC: 13.6, PLT: 188, PCT: 1.2, Cr: 92}
      0 06:10: {WBC: 19.8, PLT: 96, PCT: 18.5, Cr: 104, TBil: 18, Lac: 3.1}
    reports:
      -2 10:45 | 中段尿培养 | laboratory: ""
    orders:
      - 注射用头孢呋辛钠 | 1.5 g | 静脉滴注 | q8h | -2 11:30
      - 噻托溴铵粉吸入剂 | 18 μg | 吸入 | qd | -2 11:30
    notes:
      -2 12:00 | 入院记录 | 程远舟: |
        主诉：发热、右侧腰痛伴排尿困难2天。
        现病史：患者2天前出现发热、右侧腰痛，排尿费力，今日不能自行排尿，急诊留置导尿后收入院。
        既往史：慢性阻塞性肺疾病8年，吸入噻托溴铵。
        体格检查：T 38.2℃，BP 136/78mmHg。神志清楚，右肾区叩击痛。
        初步诊断：1.急性肾盂肾炎 2.前列腺增生伴尿潴留
      -1 09:30 | 日常病程记录 | 程远舟: |
        患者腰痛减轻，导尿管通畅。继续头孢呋辛抗感染，等待尿培养结果。
      0 06:20 | 护理记录 | 白若溪: |
        患者06:00寒战，答非所问，予鼻导管吸氧3L/min，物理降温。
