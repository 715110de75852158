# Interactions of drugs for the heart, blood pressure, lipids and glucose.

check: interaction
population:
  zh: 各年龄患者，全身用药
  en: Any age, by systemic routes
limits:
  zh: 不考虑剂量、给药间隔和监测结果
  en: No regard to dose, timing or monitoring results

rules:
  nitrate-pde5:
    severity: contraindicated
    drugs: pde5_inhibitors
    others: nitrates nicorandil
    source: label
    zh: 可致严重甚至致命的低血压。禁止合用。
    en: Risk of severe or fatal hypotension. Do not combine.
  pde5-guanylate:
    severity: major
    drugs: pde5_inhibitors
    others: vericiguat riociguat nitroprusside
    source: label
    zh: 可致严重低血压。避免合用；与利奥西呱合用属禁忌。
    en: Risk of severe hypotension. Avoid; with riociguat it is contraindicated.
  pde5-cyp3a4:
    severity: major
    drugs: pde5_inhibitors
    others: strong_cyp3a4_blockers
    source: label
    zh: 血药浓度成倍升高，可致低血压。按说明书减量或避免合用。
    en: Levels rise severalfold, with hypotension. Reduce or avoid, as the label says.
  pde5-alpha-blocker:
    severity: moderate
    drugs: pde5_inhibitors
    others: terazosin doxazosin prazosin tamsulosin
    source: label
    zh: 可致体位性低血压。从最低剂量开始。
    en: Risk of postural hypotension. Start at the lowest dose.
  sacubitril-acei:
    severity: contraindicated
    drugs: neprilysin_inhibitors
    others: ace_inhibitors
    source: label
    zh: 可致血管性水肿。禁止合用，换药须间隔36小时。
    en: Risk of angioedema. Do not combine; leave 36 hours between them.
  acei-arb:
    severity: moderate
    drugs: ace_inhibitors
    others: angiotensin_receptor_blockers
    source: label phansalkar2013
    zh: 双重阻断增加高钾血症、低血压和肾损伤。一般不应合用。
    en: Dual blockade adds hyperkalaemia, hypotension and kidney injury. It is seldom right.
  potassium-sparing:
    severity: major
    drugs: potassium_sparing
    others: potassium_supplements
    source: label
    zh: 可致严重高钾血症。避免合用；确需合用时密切监测血钾。
    en: Risk of severe hyperkalaemia. Avoid, or follow potassium closely.
  potassium-raas:
    severity: moderate
    drugs: renin_angiotensin_inhibitors
    others: potassium_supplements amiloride triamterene
    source: label
    zh: 可致高钾血症。监测血钾和肌酐。
    en: Risk of hyperkalaemia. Follow potassium and creatinine.
  mra-raas:
    severity: moderate
    drugs: renin_angiotensin_inhibitors
    others: mineralocorticoid_receptor_antagonists
    source: label
    zh: 可致高钾血症。开始或加量后1周内复查血钾和肌酐。
    en: Risk of hyperkalaemia. Check potassium and creatinine within a week of starting or raising
      either.
  trimethoprim-potassium:
    severity: major
    drugs: co_trimoxazole trimethoprim
    others: renin_angiotensin_inhibitors potassium_sparing
    source: label
    zh: 可致严重高钾血症，老年和肾功能不全者尤甚。换药或数日内复查血钾。
    en: Risk of severe hyperkalaemia, most in the old and with poor kidneys. Change drug, or check
      potassium within days.
  calcineurin-potassium:
    severity: moderate
    drugs: calcineurin_inhibitors
    others: potassium_sparing potassium_supplements
    source: label
    zh: 可致高钾血症。监测血钾。
    en: Risk of hyperkalaemia. Follow potassium.
  mra-cyp3a4:
    severity: contraindicated
    drugs: eplerenone finerenone
    others: strong_cyp3a4_blockers
    source: label
    zh: 血药浓度成倍升高，可致高钾血症。禁止合用。
    en: Levels rise severalfold, with hyperkalaemia. Do not combine.
  nsaid-raas:
    severity: minor
    drugs: painkilling_nsaids
    others: renin_angiotensin_inhibitors diuretics
    source: label
    zh: 降压和利尿作用减弱，肾功能可能下降。监测血压和肌酐。
    en: Blood pressure control and diuresis weaken, and kidney function may fall. Follow both.
  nsaid-raas-diuretic:
    severity: moderate
    drugs: painkilling_nsaids
    others: renin_angiotensin_inhibitors
    when: taking is diuretics
    source: label
    zh: 再加利尿剂，三药合用易致急性肾损伤。尽量避免，复查肌酐。
    en: With a diuretic as well, the three often injure the kidney. Avoid if possible, and repeat
      the creatinine.
  digoxin-pgp:
    severity: major
    drugs: cardiac_glycosides
    others: amiodarone dronedarone verapamil quinidine propafenone clarithromycin erythromycin
      itraconazole ciclosporin ritonavir nirmatrelvir_ritonavir
    source: label:digoxin
    zh: 地高辛浓度升高，可致中毒和传导阻滞。通常需减量，并监测血药浓度。
    en: Digoxin levels rise, with toxicity and heart block. A lower dose is usually needed; measure
      the level.
  digoxin-diuretic:
    severity: minor
    drugs: cardiac_glycosides
    others: potassium_wasting
    source: label:digoxin
    zh: 低钾、低镁可诱发洋地黄中毒。监测电解质。
    en: Low potassium or magnesium brings on digitalis toxicity. Follow the electrolytes.
  digoxin-av-node:
    severity: moderate
    drugs: cardiac_glycosides
    others: beta_blockers diltiazem ivabradine
    source: label:digoxin
    zh: 可致心动过缓和房室传导阻滞。监测心率。
    en: Risk of bradycardia and heart block. Follow the heart rate.
  digoxin-calcium:
    severity: major
    drugs: calcium_gluconate calcium_chloride
    routes: intravenous
    others: cardiac_glycosides
    source: label:digoxin
    zh: 静脉补钙可诱发严重心律失常。避免合用，必须使用时在心电监护下缓慢给药。
    en: Intravenous calcium can cause serious arrhythmia. Avoid, or give slowly with ECG monitoring.
  beta-blocker-verapamil:
    severity: major
    drugs: verapamil
    others: beta_blockers
    source: label
    zh: 可致严重心动过缓、传导阻滞和心力衰竭。避免合用，尤其是静脉给药。
    en: Risk of severe bradycardia, heart block and heart failure. Avoid, above all by vein.
  beta-blocker-slowing:
    severity: moderate
    drugs: diltiazem amiodarone dronedarone clonidine
    others: beta_blockers
    source: label
    zh: 可致心动过缓和传导阻滞。监测心率和心电图。
    en: Risk of bradycardia and heart block. Follow the heart rate and the ECG.
  metoprolol-cyp2d6:
    severity: moderate
    drugs: metoprolol
    others: paroxetine fluoxetine propafenone bupropion terbinafine
    source: label
    zh: 美托洛尔浓度升高，可致心动过缓。监测心率。
    en: Metoprolol levels rise, with bradycardia. Follow the heart rate.
  ivabradine-cyp3a4:
    severity: contraindicated
    drugs: ivabradine
    others: strong_cyp3a4_blockers rate_slowing_calcium_blockers
    source: label
    zh: 可致严重心动过缓。禁止合用。
    en: Risk of severe bradycardia. Do not combine.
  cyp3a4-arrhythmia:
    severity: contraindicated
    drugs: dronedarone ranolazine domperidone cisapride pimozide terfenadine astemizole
    others: strong_cyp3a4_blockers
    source: label
    zh: 血药浓度升高，可致QT间期延长和室性心律失常。禁止合用。
    en: Levels rise, with QT prolongation and ventricular arrhythmia. Do not combine.
  domperidone-fluconazole:
    severity: contraindicated
    drugs: domperidone
    others: fluconazole erythromycin
    source: label
    zh: 多潘立酮浓度升高且QT间期延长作用叠加。禁止合用。
    en: Domperidone levels rise, and QT prolongation adds up. Do not combine.
  qt-antiarrhythmic:
    severity: major
    drugs: levofloxacin ciprofloxacin ofloxacin fluconazole voriconazole hydroxychloroquine
      quetiapine
    others: amiodarone dronedarone sotalol dofetilide quinidine procainamide disopyramide
    source: label
    zh: 可致尖端扭转型室速。避免合用；必须合用时查心电图、血钾和血镁。
    en: Risk of torsade de pointes. Avoid, or check the ECG, potassium and magnesium.
  qt-caution:
    severity: moderate
    drugs: qt_caution
    others: qt_prolonging qt_caution
    source: label
    zh: QT间期延长作用可能叠加。有危险因素者查心电图和电解质。
    en: QT prolongation may add up. With other risk factors, check the ECG and electrolytes.
  dihydropyridine-cyp3a4:
    severity: moderate
    drugs: nifedipine felodipine amlodipine levamlodipine lercanidipine nimodipine
    others: strong_cyp3a4_blockers erythromycin
    source: label
    zh: 血药浓度升高，可致低血压和水肿。监测血压或换药。
    en: Levels rise, with hypotension and oedema. Follow the blood pressure, or change drug.
  nifedipine-rifampicin:
    severity: major
    drugs: nifedipine nimodipine
    others: strong_enzyme_inducers
    source: label
    zh: 血药浓度大幅下降而失效。避免合用。
    en: Levels fall so far that the drug fails. Avoid the combination.
  tolvaptan-cyp3a4:
    severity: contraindicated
    drugs: tolvaptan
    others: strong_cyp3a4_blockers
    source: label
    zh: 托伐普坦浓度成倍升高，血钠可能纠正过快。禁止合用。
    en: Tolvaptan levels rise severalfold, and sodium may be corrected too fast. Do not combine.
  statin-gemfibrozil:
    severity: major
    drugs: statins
    others: gemfibrozil
    source: label
    zh: 可致横纹肌溶解。避免合用；与辛伐他汀合用属禁忌。
    en: Risk of rhabdomyolysis. Avoid; with simvastatin it is contraindicated.
  statin-ciclosporin:
    severity: major
    drugs: statins
    others: ciclosporin fusidic_acid
    source: label
    zh: 可致横纹肌溶解。按说明书避免合用或严格限量。
    en: Risk of rhabdomyolysis. Avoid, or cap the statin as its label says.
  atorvastatin-cyp3a4:
    severity: major
    drugs: atorvastatin
    others: strong_cyp3a4_blockers
    when: daily_dose > 20 mg
    source: label
    zh: 肌病风险增加。暂停或限量；与克拉霉素、伊曲康唑合用每日不超过20 mg。
    en: "More risk of myopathy. Pause or cap the statin: 20 mg a day with clarithromycin or
      itraconazole."
  atorvastatin-inhibitor:
    severity: moderate
    drugs: atorvastatin
    others: strong_cyp3a4_blockers erythromycin
    source: label
    zh: 阿托伐他汀浓度升高。使用最低剂量，注意肌痛。
    en: Atorvastatin levels rise. Use the lowest dose, and watch for muscle pain.
  simvastatin-amlodipine:
    severity: moderate
    drugs: simvastatin
    others: amlodipine levamlodipine ranolazine
    when: daily_dose > 20 mg
    source: label
    zh: 肌病风险增加。合用时辛伐他汀每日不超过20 mg。
    en: More risk of myopathy. Simvastatin should not pass 20 mg a day with this drug.
  statin-myopathy:
    severity: moderate
    drugs: statins
    others: fenofibrate colchicine daptomycin
    source: label
    zh: 肌病风险增加。注意肌痛，必要时查肌酸激酶。
    en: More risk of myopathy. Watch for muscle pain, and measure creatine kinase if needed.
  sulfonylurea-cyp2c9:
    severity: major
    drugs: sulfonylureas
    others: fluconazole miconazole voriconazole co_trimoxazole
    source: label
    zh: 可致严重而持久的低血糖。换药或加强血糖监测。
    en: Risk of severe, prolonged hypoglycaemia. Change drug, or test glucose more often.
  hypoglycaemic-quinolone:
    severity: moderate
    drugs: sulfonylureas insulins repaglinide
    others: quinolones clarithromycin
    source: label
    zh: 可致低血糖或高血糖。加强血糖监测。
    en: Glucose may fall or rise sharply. Test it more often.
  metformin-contrast:
    severity: moderate
    drugs: metformin
    others: iodinated_contrast
    source: label
    zh: 造影剂肾损伤时可致乳酸酸中毒。eGFR低于60或经动脉给药时暂停二甲双胍，48小时后复查肾功能。
    en: Lactic acidosis can follow contrast injury to the kidney. With an eGFR under 60 or arterial
      contrast, pause metformin and recheck at 48 hours.
