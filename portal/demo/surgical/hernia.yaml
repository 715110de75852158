# A member of staff, whose chart is restricted.
number: DEMO-14
name: 唐静宜
sex: female
age: 39
language: zh
encounters:
  - kind: inpatient
    title: 普通外科住院
    ward: 普外科一病区 2床
    start: -1 09:20
    admission_diagnoses:
      - 右侧腹股沟疝 | K40.9 | -1
    vitals:
      -1 09:30: {T: 36.6, P: 72, R: 16, BP: 118/74}
    notes:
      -1 11:00 | 入院记录 | 沈砚秋: |
        主诉：右侧腹股沟可复性包块半年。
        个人史：本院职工，本人要求限制病历调阅。
        初步诊断：右侧腹股沟疝。
