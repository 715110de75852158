# For the diagnosis team: chest pain not yet diagnosed, a troponin still out, and an aspirin allergy.
number: DEMO-28
name: 闻守义
sex: male
age: 63
language: zh
allergies:
  - 阿司匹林 | -2200 year | 喉头水肿
problems:
  - 高血压 | I10 | -3650 year
  - 2型糖尿病 | E11.9 | -1800 year
encounters:
  - kind: emergency
    title: 急诊内科
    start: 0 07:10
    vitals:
      0 07:15: {T: 36.5, P: 102, R: 20, BP: 152/94, SpO2: 96, O2: 未吸氧, Mind: 清醒}
    results:
      0 07:35: {WBC: 9.1, Hb: 146, K: 4.2, Cr: 88}
    reports:
      0 07:18 | 心电图 | other: 窦性心动过速，V4～V6导联ST段压低0.1mV。
      0 07:35 | 高敏肌钙蛋白 | laboratory: ""
    orders:
      - 0.9%氯化钠注射液 | 250 ml | 静脉滴注 | st | 0 07:25
    notes:
      0 07:30 | 急诊病历 | 夏语冰: |
        主诉：胸痛2小时。
        现病史：晨起爬楼后出现胸骨后压榨样胸痛，向左肩放射，伴出汗、恶心，休息后不缓解。无发热，无咯血，无晕厥。3天前乘长途汽车10小时。
        查体：双肺未闻及啰音，心律齐，未闻及杂音，双下肢无水肿。
