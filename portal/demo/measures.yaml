# What the demo hospital measures: name | unit | normal range (men / women) | LOINC.
# A measure without a LOINC code is exported under its key, as a local code.
# The ranges are this fictional laboratory's own.
zh:
  T: 体温 | ℃ | | 8310-5
  P: 脉搏 | 次/分
  HR: 心率 | 次/分 | | 8867-4
  R: 呼吸 | 次/分 | | 9279-1
  BP: 血压 | mmHg | | 85354-9
  SpO2: 血氧饱和度 | % | | 59408-5
  Flow: 氧流量 | L/min
  O2: 吸氧情况
  Mind: 神志
  Wt: 体重 | kg | | 29463-7
  Ht: 身高 | cm | | 8302-2
  UO: 24小时尿量 | ml
  WBC: 白细胞计数 | 10^9/L | 3.5..9.5 | 6690-2
  NEUT: 中性粒细胞百分比 | % | 40..75
  Hb: 血红蛋白 | g/L | 130..175 / 115..150 | 718-7
  PLT: 血小板计数 | 10^9/L | 125..350 | 777-3
  CRP: C反应蛋白 | mg/L | ..8 | 1988-5
  PCT: 降钙素原 | ng/mL | ..0.05
  K: 钾 | mmol/L | 3.5..5.3 | 2823-3
  Na: 钠 | mmol/L | 137..147 | 2951-2
  Mg: 镁 | mmol/L | 0.75..1.02
  Cr: 肌酐 | μmol/L | 57..111 / 41..81
  Urea: 尿素 | mmol/L | 3.1..9.5
  eGFR: 估算肾小球滤过率 | mL/min/1.73m2 | 90..
  UA: 尿酸 | μmol/L | 208..428 / 155..357
  Glu: 葡萄糖 | mmol/L | 3.9..6.1
  HbA1c: 糖化血红蛋白 | % | 4.0..6.0 | 4548-4
  ALT: 丙氨酸氨基转移酶 | U/L | 9..50 / 7..40 | 1742-6
  TBil: 总胆红素 | μmol/L | ..23
  Alb: 白蛋白 | g/L | 40..55 | 1751-7
  LDL: 低密度脂蛋白胆固醇 | mmol/L | ..3.4
  BNP: N末端B型利钠肽原(NT-proBNP) | pg/mL | ..125 | 33762-6
  cTnI: 肌钙蛋白I | ng/mL | ..0.04 | 10839-9
  DD: D-二聚体 | mg/L FEU | ..0.5 | 48065-7
  INR: 国际标准化比值 | | 0.8..1.2 | 6301-6
  TSH: 促甲状腺激素 | mIU/L | 0.27..4.2 | 3016-3
  pH: 酸碱度(pH) | | 7.35..7.45 | 11558-4
  PO2: 氧分压 | mmHg | 80..100 | 11556-8
  HCO3: 碳酸氢根 | mmol/L | 22..27 | 1959-6
  Lac: 乳酸 | mmol/L | 0.5..2.0 | 32693-4
  UPRO: 尿蛋白
en:
  T: Temperature | °C | | 8310-5
  HR: Heart rate | /min | | 8867-4
  RR: Respiratory rate | /min | | 9279-1
  BP: Blood pressure | mmHg | | 85354-9
  SpO2: SpO2 | % | | 59408-5
  O2: Air or oxygen
  Mind: Consciousness
  Wt: Weight | kg | | 29463-7
  WBC: WBC | K/uL | 4.0..11.0 | 6690-2
  Hgb: Hemoglobin | g/dL | 13.5..17.5 / 12.0..15.5 | 718-7
  MCV: MCV | fL | 80..100 | 787-2
  Plt: Platelets | K/uL | 150..400 | 777-3
  Na: Sodium | mEq/L | 135..145 | 2951-2
  K: Potassium | mEq/L | 3.5..5.1 | 2823-3
  HCO3: Bicarbonate | mEq/L | 22..29 | 1963-8
  BUN: BUN | mg/dL | 7..20 | 3094-0
  Cr: Creatinine | mg/dL | 0.7..1.3 / 0.5..1.1 | 2160-0
  Glu: Glucose | mg/dL | 70..99 | 2345-7
  A1c: Hemoglobin A1c | % | 4.0..5.6 | 4548-4
  LDL: LDL cholesterol | mg/dL | ..100 | 13457-7
  INR: INR | | 0.9..1.1 | 6301-6
  TnT: Troponin T | ng/mL | ..0.01 | 6598-7
  Ferritin: Ferritin | ng/mL | 30..400 / 15..150 | 2276-4
  CRP: C-reactive protein | mg/L | ..5 | 1988-5
  pH: pH, arterial | | 7.35..7.45 | 11558-4
  pCO2: pCO2, arterial | mmHg | 35..45 | 11557-6
  pO2: pO2, arterial | mmHg | 80..100 | 11556-8
