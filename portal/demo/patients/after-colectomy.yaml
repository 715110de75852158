# For the risk of VTE: two days after a cancer operation, still in bed, with a past clot that only
# the admission note has, and no prophylaxis of either kind.
number: DEMO-32
name: 薛静安
sex: female
age: 68
language: zh
allergies:
  - 无已知过敏 | -4 09:30 | | 716186003
problems:
  - 下肢静脉曲张 | I83.9 | -3000 year
encounters:
  - kind: inpatient
    title: 胃肠外科住院
    ward: 普外科二病区 15床
    start: -4 09:10
    admission_diagnoses:
      - 乙状结肠癌 | C18.7
    vitals:
      -4 09:30: {T: 36.5, P: 76, R: 18, BP: 128/76, Wt: 68, Ht: 158}
      0 06:00: {T: 37.1, P: 84, R: 18, BP: 124/72, SpO2: 97, O2: 未吸氧, Mind: 清醒}
    results:
      -4 10:30: {Hb: 121, PLT: 268, Cr: 66, INR: 1.01}
      -1 06:20: {Hb: 116, PLT: 241, Cr: 69}
    procedures:
      - -2 09:00 | 腹腔镜乙状结肠癌根治术 | surgery
    orders:
      - 对乙酰氨基酚片 | 0.5 g | 口服 | q8h | -1 08:00
    notes:
      -4 11:00 | 入院记录 | 沈一帆: |
        主诉：大便习惯改变3个月。
        既往史：8年前患左下肢深静脉血栓，服药半年后停用。否认高血压、糖尿病史。
        初步诊断：乙状结肠癌
      -2 13:00 | 术后首次病程记录 | 沈一帆: |
        今日在全麻下行腹腔镜乙状结肠癌根治术，手术顺利，术后安返病房，卧床休息。
      0 08:00 | 日常病程记录 | 沈一帆: |
        患者已排气，因切口疼痛仍卧床。查体：腹软，切口干燥，双下肢无水肿。改流质饮食。
