# Notes, orders and results only. The blood culture is resistant to the ceftriaxone that still runs.
number: DEMO-26
name: 康复初
sex: male
age: 72
language: zh
encounters:
  - kind: inpatient
    title: 泌尿外科住院
    ward: 泌尿外科病区 12床
    start: -3 14:00
    vitals:
      -3 14:10: {T: 39.2, P: 102, R: 20, BP: 128/76, Wt: 68}
      0 06:00: {T: 38.4, P: 94, R: 19, BP: 124/72, SpO2: 97, O2: 未吸氧, Mind: 清醒}
    results:
      -3 14:40: {WBC: 15.2, CRP: 126, PCT: 3.4, Cr: 96}
      0 06:30: {WBC: 14.1, CRP: 118, Cr: 101}
    reports:
      -3 14:30 | 血培养+药敏 | laboratory: 大肠埃希菌，ESBL阳性。头孢曲松、左氧氟沙星耐药；美罗培南、阿米卡星、复方磺胺甲噁唑敏感。
    orders:
      - 注射用头孢曲松钠 | 2 g | 静脉滴注 | qd | -3 15:30 | | | 急性肾盂肾炎
    notes:
      -3 16:00 | 入院记录 | 沈一帆: |
        主诉：发热伴右侧腰痛2天。
        现病史：患者2天前出现寒战、发热，伴右侧腰痛、尿频，未用药。
        过敏史：磺胺过敏，表现为皮疹。
        初步诊断：急性肾盂肾炎
      0 08:10 | 日常病程记录 | 沈一帆: |
        患者仍有发热，右侧腰痛略减轻。查体：T 38.4℃，右肾区叩痛阳性。继续头孢曲松抗感染，追问培养结果。
