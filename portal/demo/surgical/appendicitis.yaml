# The surgical team's patient, for emergency access and consultations.
number: DEMO-13
name: 程向东
sex: male
age: 46
language: zh
allergies:
  - 头孢曲松 | -2 21:30 | 喉头水肿
encounters:
  - kind: inpatient
    title: 普通外科住院
    ward: 普外科一病区 8床
    start: -2 20:40
    admission_diagnoses:
      - 急性阑尾炎 | K35.8 | -2
    vitals:
      -2 20:50: {T: 38.2, P: 98, R: 20, BP: 134/82}
      -1 14:00: {T: 37.4, P: 84, R: 18, BP: 126/78}
    results:
      -2 21:10: {WBC: 14.8, NEUT: 86.1, CRP: 64.2}
    notes:
      -2 22:00 | 入院记录 | 沈砚秋: |
        主诉：转移性右下腹痛1天。
        体格检查：麦氏点压痛、反跳痛。
        初步诊断：急性阑尾炎。
      -1 09:00 | 日常病程记录 | 沈砚秋: |
        昨夜行腹腔镜阑尾切除术，腹痛减轻，切口无渗出。
