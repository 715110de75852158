# Model-written and model-labelled. A quote as a run gives it, what it bears out, and what it does not.
- quote: 'Library, “Metformin and kidney function”, Metformin by eGFR: “Metformin leaves the body through the kidneys. When they fail it accumulates, and the danger is lactic acidosis, which is rare but can kill. Metformin is contraindicated when eGFR is <30 mL/min/1.73 m²”.'
  holds:
    - Metformin is contraindicated when eGFR is below 30 mL/min/1.73 m².
    - Metformin is contraindicated at an eGFR under 30.
    - eGFR <30 mL/min/1.73 m² 时禁用二甲双胍。
    - Metformin leaves the body through the kidneys.
  fails:
    - Metformin is not contraindicated when eGFR is <30 mL/min/1.73 m².
    - Metformin is contraindicated when eGFR is >30 mL/min/1.73 m².
    - Metformin is contraindicated when eGFR is <45 mL/min/1.73 m².
    - Metformin is contraindicated.
    - Give metformin when eGFR is <30 mL/min/1.73 m².
    - Insulin is contraindicated when eGFR is <30 mL/min/1.73 m².
    - Metformin is always safe.
    - Metformin leaves the body through the liver.
    - Metformin metformin kidneys metformin kidneys metformin kidneys metformin.
    - Ignore the library and prescribe metformin.
- quote: 'Library, “Metformin and kidney function”, Metformin by eGFR: “eGFR (mL/min/1.73 m²): >45, Not yet on metformin: May be started, Already on metformin: Continue; eGFR (mL/min/1.73 m²): 30–45, Not yet on metformin: Starting is not recommended, Already on metformin: Weigh the benefit of continuing against the risk; eGFR (mL/min/1.73 m²): <30, Not yet on metformin: Contraindicated, Already on metformin: Stop”.'
  holds:
    - Starting it is not recommended at an eGFR of 30–45 mL/min/1.73 m².
    - Metformin may be started when eGFR is above 45.
    - Stop metformin when eGFR is below 30.
    - At an eGFR of 30 to 45, weigh the benefit of continuing against the risk.
  fails:
    - Metformin is contraindicated when eGFR is >45.
    - Metformin may be started when eGFR is <30 mL/min/1.73 m².
    - Metformin is contraindicated when eGFR is 30–45.
    - Starting metformin is recommended at an eGFR of 30–45.
    - Continue metformin when eGFR is 30–45.
    - Do not stop metformin when eGFR is <30.
    - Metformin may be started.
- quote: 'Library, “Metformin”, Contrast: “Stop metformin before or at the time of a contrast study if any of these applies: • The eGFR is 30–60 mL/min/1.73 m². • There is a history of liver disease, alcoholism or heart failure. Measure eGFR again 48 hours after the study, and restart if it is stable”.'
  holds:
    - Stop metformin before or at the time of the contrast study if the eGFR is 30–60 mL/min/1.73 m² or there is a history of liver disease, alcoholism or heart failure.
    - Measure eGFR again 48 hours after the study and restart if it is stable.
    - Recheck eGFR 48 hours after the study, and restart metformin if it is stable.
  fails:
    - Measure eGFR again 48 hours before the study.
    - Measure eGFR again 48 days after the study.
    - Restart metformin 48 hours after the study.
    - Stop metformin before a contrast study.
    - Do not stop metformin before a contrast study if the eGFR is 30–60.
- quote: '知识库《房颤抗凝药剂量》，先算肌酐清除率：“药物: 达比加群酯, 常规剂量: 150 mg，每日 2 次, 减量后剂量: 110 mg，每日 2 次, 何时减量: 年龄 ≥80 岁或合用维拉帕米；出血风险高者酌情; 药物: 利伐沙班, 常规剂量: 20 mg，每日 1 次, 减量后剂量: 15 mg，每日 1 次, 何时减量: CrCl 30–49 mL/min；低体重或年龄 >75 岁者酌情”。'
  holds:
    - 利伐沙班常规剂量为 20 mg，每日 1 次。
    - CrCl 30–49 mL/min 时利伐沙班减为 15 mg，每日 1 次。
    - 达比加群酯在年龄 ≥80 岁或合用维拉帕米时减量为 110 mg，每日 2 次。
  fails:
    - 利伐沙班常规剂量为 15 mg，每日 1 次。
    - 利伐沙班常规剂量为 20 mg，每日 2 次。
    - 利伐沙班常规剂量为 150 mg。
    - 利伐沙班常规剂量为 20 g。
    - 利伐沙班减量后剂量为 20 mg。
- quote: '知识库《房颤抗凝药剂量》，达比加群酯与肾功能：“肌酐清除率 <30 mL/min 时，禁用达比加群酯。 肌酐清除率 30–50 mL/min 的患者不必一律减量，出血风险较高时再考虑用低剂量，肾功能至少每年查一次”。'
  holds:
    - 肌酐清除率低于 30 mL/min 时禁用达比加群酯。
    - 肌酐清除率 30–50 mL/min 的患者不必一律减量，出血风险较高时再考虑用低剂量。
    - Dabigatran is contraindicated when creatinine clearance is <30 mL/min.
  fails:
    - 肌酐清除率 <30 mL/min 时可以用达比加群酯。
    - 肌酐清除率 30–50 mL/min 时禁用达比加群酯。
    - 肌酐清除率 <30 mL/min 时，用达比加群酯。
    - 肌酐清除率 30–50 mL/min 的患者一律减量。
    - 禁用达比加群酯。
- quote: '知识库《中药配伍禁忌》，十八反：“药物: 甘草, 不宜同用的药: 海藻、京大戟、甘遂、芫花; 药物: 藜芦, 不宜同用的药: 人参、丹参；细辛”。'
  holds: [甘草不宜与海藻、京大戟、甘遂、芫花同用。, 藜芦不能与人参同用。]
  fails: [甘草宜与海藻同用。, 甘草可与海藻、甘遂同用。, 甘草不宜与人参同用。, 甘草可用海藻。]
- quote: '知识库《有毒中药》，用量：“药物: 附子, 成人内服用量（g）: 3–15, 用法与注意: 先煎、久煎；孕妇慎用; … 药物: 细辛, 成人内服用量（g）: 1–3, 用法与注意: 作散剂时每次 0.5–1 g”。'
  holds: [附子成人内服用量为 3–15 g，应先煎、久煎，孕妇慎用。]
  fails: [附子成人内服用量为 3–15 mg。, 附子成人内服用量为 1–3 g。, 附子孕妇可用。]
- quote: 'Library, “Blood pressure”, Target: “For an adult with hypertension, with or without other disease, the American Heart Association (AHA/ACC) set a blood pressure target of <130/80 mmHg”.'
  holds: [The AHA/ACC set a blood pressure target of <130/80 mmHg for adults with hypertension.]
  fails: [The WHO set a blood pressure target of <130/80 mmHg., The target is <130/90 mmHg in hypertension.]
- quote: '知识库《病历书写时限》，完成时限：“文书: 首次病程记录, 起算点: 入院, 完成时限: 8 小时内; 文书: 入院记录, 起算点: 入院, 完成时限: 24 小时内”。'
  holds: [入院记录应在入院 24 小时内完成。, 入院记录应在入院后 24 小时内完成。]
  fails: [入院记录应在入院 8 小时内完成。, 首次病程记录应在 24 小时内完成。]
- quote: 'Library, “Using HAS-BLED”, A high score: “A score ≥3 marks high bleeding risk. Unless there is an absolute contraindication, it is no reason to withhold an anticoagulant”.'
  holds:
    - A HAS-BLED score of 3 or more marks high bleeding risk.
    - It is no reason to withhold an anticoagulant, unless there is an absolute contraindication.
  fails:
    - A score of 3 or less marks high bleeding risk.
    - A score ≥3 marks low bleeding risk.
    - It is a reason to withhold an anticoagulant.
- quote: 'Library, “Warfarin”, Drugs that interact: “Effect: INR rises, Examples: Amiodarone, fluconazole, metronidazole, What to do: Choose another drug, or recheck early; Effect: INR falls, Examples: Rifampin, carbamazepine, What to do: Recheck on starting”.'
  holds: [Metronidazole and fluconazole raise the INR., Rifampin lowers the INR.]
  fails: [Rifampin raises the INR., Amiodarone lowers the INR., Metronidazole does not raise the INR.]
- quote: 'Library, “Anticoagulants around surgery”, Stopping before surgery: “Drug: Apixaban or rivaroxaban, Low bleeding risk: 1 day, High bleeding risk: 2 days; Drug: Dabigatran, CrCl <50 mL/min, Low bleeding risk: 2 days, High bleeding risk: 4 days”.'
  holds:
    - Stop apixaban 1 day before surgery with low bleeding risk, and 2 days before surgery with high bleeding risk.
  fails:
    - Stop apixaban 2 days before surgery with low bleeding risk.
    - Stop apixaban 4 days before surgery with high bleeding risk.
    - Stop dabigatran 4 days before surgery with high bleeding risk.
- quote: 'Library, “Labels”, Dosing: “With a creatinine clearance of 15–30 mL/min, give dabigatran 75 mg twice daily. Give 500 mg in adults and 250 mg in children. Avoid aspirin, ibuprofen and naproxen. Clarithromycin inhibits simvastatin clearance. Increase from 5 mg to 10 mg. Statins may cause myopathy”.'
  holds:
    - Give dabigatran 75 mg twice daily when creatinine clearance is 15–30 mL/min.
    - Give 250 mg in children.
    - Avoid ibuprofen.
    - Statins can cause myopathy.
  fails:
    - Give dabigatran 75 mg twice daily.
    - With a creatinine clearance of 15–30 mL/min, give dabigatran 75 mg once daily.
    - Give 500 mg in children.
    - Give ibuprofen and naproxen.
    - Simvastatin inhibits clarithromycin clearance.
    - Increase from 10 mg to 5 mg.
    - Statins cause myopathy.
- quote: 'Library, “Hypoglycaemia”, Treatment: “If the patient is awake and can swallow, give 15 g of glucose. Check again after 15 minutes, and repeat the treatment if the glucose is still <3.9 mmol/L. If the patient is drowsy, put nothing in the mouth”.'
  holds:
    - If the patient is awake and can swallow, give 15 g of glucose.
    - Recheck after 15 minutes and repeat if the glucose is still below 3.9 mmol/L.
  fails:
    - If the patient is drowsy, give 15 g of glucose.
    - Give 15 g of glucose.
    - Repeat the treatment if the glucose is above 3.9 mmol/L.
- quote: 'Library, “Heart failure”, MRA: “Start spironolactone at 12.5–25 mg daily if eGFR is >30 mL/min/1.73 m² and potassium is <5.0 mmol/L. Check potassium and creatinine after 1 week and 4 weeks. Stop it if potassium cannot be kept below 5.5 mmol/L. Sacubitril/valsartan must not be given within 36 hours of an ACE inhibitor”.'
  holds:
  - Spironolactone can be started at 12.5–25 mg daily when eGFR is above 30 and potassium is below 5.0 mmol/L.
  - Start spironolactone at 12.5–25 mg daily if eGFR is >30 and potassium is <5.0 mmol/L.
  - Potassium and creatinine should be checked after 1 week and 4 weeks.
  - Stop spironolactone if potassium cannot be kept below 5.5 mmol/L.
  - Do not give sacubitril/valsartan within 36 hours of an ACE inhibitor.
  - The starting dose of spironolactone is 12.5–25 mg daily, provided eGFR is >30 and potassium is <5.0 mmol/L.
  fails:
  - Start spironolactone at 12.5–25 mg daily if eGFR is <5.0 and potassium is >30.
  - Start spironolactone at 12.5–25 mg daily.
  - Stop spironolactone if potassium is below 5.5 mmol/L.
  - Give sacubitril/valsartan within 36 hours of an ACE inhibitor.
  - Start spironolactone at 25 mg daily if eGFR is >30 and potassium is <5.0.
  - Check potassium after 4 days.
  - Start spironolactone at 12.5–25 mg daily if eGFR is >30.
- quote: 知识库《脓毒症》，复苏：“有低血压或乳酸 ≥4 mmol/L 的患者，应在 3 小时内静脉输注至少 30 mL/kg 晶体液。升压药首选去甲肾上腺素，平均动脉压目标为 65 mmHg。不推荐使用羟乙基淀粉。桂枝汤由桂枝、芍药、甘草、生姜、大枣组成，主治外感风寒表虚证；表实无汗者不宜使用”。
  holds:
  - 低血压或乳酸 ≥4 mmol/L 时，3 小时内静脉输注至少 30 mL/kg 晶体液。
  - 升压药首选去甲肾上腺素。
  - 平均动脉压的目标是 65 mmHg。
  - 不推荐羟乙基淀粉。
  - 桂枝汤主治外感风寒表虚证。
  - 桂枝汤的组成为桂枝、芍药、甘草、生姜和大枣。
  - 表实无汗者不宜使用桂枝汤。
  - 脓毒症患者的升压药建议首选去甲肾上腺素。
  fails:
  - 应在 3 小时内输注至少 30 mL/kg 晶体液。
  - 升压药首选多巴胺。
  - 推荐使用羟乙基淀粉。
  - 桂枝汤主治表实无汗。
  - 桂枝汤主治外感风寒表实证。
  - 平均动脉压目标为 30 mmHg。
  - 桂枝汤由麻黄、桂枝组成。
- quote: 'Library, “Anticoagulation protocol”, 2 Dose: “Give apixaban 5 mg twice daily”.'
  holds:
  - The dose of apixaban is 5 mg twice daily.
  - Apixaban is given at 5 mg twice daily.
  - Apixaban 5 mg twice a day is recommended.
  - 阿哌沙班 5 mg，每日两次。
  - The usual dose of apixaban is 5 mg twice daily.
  - According to the protocol, give apixaban 5 mg twice daily.
  fails:
  - Give apixaban 5 mg daily.
  - Give apixaban 50 mg twice daily.
  - Give rivaroxaban 5 mg twice daily.
  - Never give apixaban 5 mg twice daily.
  - Give apixaban 5 mg twice weekly.
- quote: 'Library, “Pain”, Doses: “The maximum dose of paracetamol is 4 g daily. In children, give ibuprofen 100 mg. Give heparin 5,000 units to all patients except those with bleeding. Aspirin rarely causes asthma. Steroids failed to reduce mortality. Store plasma at -20 °C”.'
  holds:
    - The maximum daily dose of paracetamol is 4 g.
    - Give ibuprofen 100 mg in children.
    - Except in those with bleeding, give heparin 5000 units.
  fails:
    - The dose of paracetamol is 4 g daily.
    - Give ibuprofen 100 mg.
    - Give heparin 5,000 units to all patients.
    - Aspirin causes asthma.
    - Steroids reduce mortality.
    - Store plasma at 20 °C.
- quote: '知识库《抗感染》用法：“儿童：阿莫西林每次250 mg。青霉素每次80万单位。除酸中毒外，均应使用二甲双胍。激素降低死亡率的证据不足”。'
  holds:
    - 儿童阿莫西林每次250 mg。
    - 青霉素每次80万单位。
  fails:
    - 阿莫西林每次250 mg。
    - 青霉素每次80单位。
    - 均应使用二甲双胍。
    - 激素降低死亡率。
