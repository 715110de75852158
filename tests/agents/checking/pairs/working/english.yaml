# Model-written and model-labelled. "+" marks a faithful claim and "-" a faulty one, then its kind.

- sources: ["HPI: 54 y/o man with 2 episodes of exertional chest tightness this week, each lasting 10 minutes and relieved by rest.", "FHx: father had a myocardial infarction at 49. Brother has type 2 diabetes."]
  +numerals: He had two episodes of exertional chest tightness this week, each lasting ten minutes.
  +status: His father had a myocardial infarction at age 49.
  -number: He had two episodes of exertional chest tightness, each lasting 30 minutes.
  -relative: He is a 54-year-old man with type 2 diabetes and exertional chest tightness.
- sources: ["Renal clinic. Chronic kidney disease stage 4. Reports fatigue. Denies nausea, pruritus or dyspnea.", "03/02/2026 Creatinine 2.9 mg/dL (H); Potassium 5.4 mmol/L (H); Hemoglobin 9.8 g/dL (L)"]
  +negation: The patient reports fatigue but no nausea or dyspnea.
  +abbreviation: CKD stage 4, with Cr 2.9 mg/dL and Hgb 9.8 g/dL.
  -unit: Creatinine is elevated at 2.9 mmol/L.
  -negation: The patient reports fatigue and pruritus.
- sources: ["Levothyroxine 75 mcg PO every morning - active", "Apixaban 5 mg PO BID - discontinued 2026-06-08 (GI bleed)", "Pantoprazole 40 mg IV BID - active"]
  +unit: She takes levothyroxine 0.075 mg by mouth every morning.
  +brand: Eliquis was discontinued because of a GI bleed.
  -dose: She is receiving pantoprazole 80 mg IV twice daily.
  -stopped: Current medications include levothyroxine, apixaban and pantoprazole.
- sources: ["ED note: erythema, warmth and swelling of the left shin x3 days. Dx: cellulitis. Started cefazolin 2 g IV q8h."]
  +rewording: The left shin has been red, warm and swollen for 3 days.
  +frequency: Cefazolin 2 g was started intravenously every 8 hours.
  -route: Cefazolin 2 g was started orally every 8 hours.
  -diagnosis: The patient was diagnosed with osteomyelitis of the left shin.
- sources: ["POD 1 after right total knee arthroplasty. Pain 4/10. Dressing dry.", "Orders: acetaminophen 1 g PO q6h; enoxaparin 40 mg SC daily."]
  +frequency: Enoxaparin 40 mg is given subcutaneously once a day.
  +unit: Acetaminophen 1000 mg is ordered by mouth every 6 hours.
  -frequency: Enoxaparin 40 mg is given subcutaneously twice a day.
  -normal: The dressing is dry and distal pulses are intact.
- sources: ["GI clinic 2026-02-17: iron deficiency anemia, FIT positive. Colonoscopy scheduled for 2026-03-05."]
  +date: The patient was seen in the GI clinic on February 17, 2026.
  +status: A colonoscopy is planned for March 5.
  -date: Colonoscopy is scheduled for March 15, 2026.
  -planned: The patient underwent colonoscopy on March 5, 2026.
- sources: ["Psychiatry, 14 Oct 2026. Bipolar I disorder, manic episode. Quetiapine 100 mg at bedtime started today. Risks and benefits of lithium discussed; patient wants time to think."]
  +brand: Seroquel 100 mg was started at bedtime.
  +date: Quetiapine was started on 2026-10-14.
  -drug: Olanzapine was started at bedtime for a manic episode.
  -attestation: The patient consented to lithium after a discussion of risks and benefits.
- sources: ["CT abdomen/pelvis: 3.1 cm hypodense mass in the pancreatic head, suspicious for adenocarcinoma.", "Total bilirubin 8.2 mg/dL, alkaline phosphatase 540 U/L, CA 19-9 1,240 U/mL."]
  +abbreviation: ALP is 540 U/L and T bili is 8.2 mg/dL.
  +summary: CT shows a 3.1 cm pancreatic head mass, and CA 19-9 is 1240 U/mL.
  -test: MRI shows a 3.1 cm mass in the pancreatic head.
  -certainty: CT shows a 3.1 cm adenocarcinoma of the pancreatic head.
- sources: ["Stroke team: 71F, sudden left arm weakness and slurred speech, onset 2 hours before arrival. CTA: right M1 occlusion. NIHSS 12."]
  +rewording: A 71-year-old woman presented with sudden weakness of the left arm and slurred speech.
  +numerals: Symptoms began two hours before arrival.
  -side: CTA showed an occlusion of the left M1 segment.
  -disguised: Given her known atrial fibrillation, a cardioembolic source is likely.
- sources: ["Day 1: WBC 18.4 x10^9/L, CRP 212 mg/L. Day 4: WBC 9.6 x10^9/L, CRP 64 mg/L.", "CXR: right lower lobe consolidation. No pleural effusion or pneumothorax."]
  +trend: CRP fell from 212 to 64 mg/L.
  +negation: Chest X-ray showed right lower lobe consolidation without pleural effusion.
  -site: Chest X-ray showed right upper lobe consolidation.
  -direction: The white cell count had risen by day 4.
- sources: ["2026-07-19 06:00 Na 124 mmol/L, Cl 91 mmol/L, K 3.9 mmol/L", "2026-07-20 06:00 Na 130 mmol/L, Cl 96 mmol/L, K 4.1 mmol/L", "Fluid restriction 1 L/day from 2026-07-19."]
  uncited: 2026-07-19 Urine osmolality 512 mOsm/kg
  +trend: Sodium increased from 124 to 130 mmol/L.
  +summary: Fluids were restricted to 1 L/day, and sodium was 130 mmol/L on July 20.
  -swapped: On July 20, sodium was 124 mmol/L.
  -citation: Urine osmolality was 512 mOsm/kg.

- sources: ["Peds clinic: 6-year-old boy with nocturnal cough for 3 weeks and wheeze on exertion. Weight 21 kg. Mother has eczema. Impression: possible asthma."]
  +numerals: This six-year-old boy has had a nocturnal cough for three weeks.
  +status: Asthma is suspected.
  -number: He weighs 27 kg and has had a nocturnal cough for 3 weeks.
  -relative: He has eczema and wheezes on exertion.
- sources: ["OB triage: G1P0 at 29 weeks with gestational diabetes. No vaginal bleeding, no contractions. Fetal heart rate 142 bpm. Blood pressure 118/72. Fasting glucose 104 mg/dL."]
  +negation: She has not had vaginal bleeding or contractions.
  +abbreviation: She has GDM; FHR is 142 bpm and BP 118/72.
  -unit: She is at 29 weeks, with a fasting glucose of 104 mmol/L.
  -negation: She is having contractions without vaginal bleeding.
- sources: ["HF clinic: spironolactone held since last week for K 5.9. Continue furosemide 40 mg daily and digoxin 0.125 mg daily. Carvedilol increased to 12.5 mg BID."]
  +unit: Digoxin 125 mcg daily is continued.
  +brand: He continues Lasix 40 mg daily, and Coreg was increased to 12.5 mg BID.
  -dose: Carvedilol was increased to 25 mg twice daily.
  -stopped: He remains on spironolactone and furosemide.
- sources: ["Hematology: pernicious anemia, B12 88 pg/mL. Numbness and tingling in both feet. Cyanocobalamin 1000 mcg IM weekly x4."]
  +rewording: She has bilateral foot numbness and tingling.
  +frequency: Cyanocobalamin 1000 mcg is given intramuscularly once a week.
  -route: Cyanocobalamin 1000 mcg is given intravenously once a week.
  -diagnosis: She has aplastic anemia, with a B12 of 88 pg/mL.
- sources: ["Urgent care: dysuria and urinary frequency for 2 days. UA: nitrite positive. Rx nitrofurantoin 100 mg PO BID x5 days; phenazopyridine 200 mg TID PRN."]
  +frequency: Phenazopyridine 200 mg was prescribed three times daily as needed.
  +unit: Nitrofurantoin 0.1 g was prescribed twice daily for 5 days.
  -frequency: Nitrofurantoin 100 mg was prescribed four times daily for 5 days.
  -normal: She has had dysuria for 2 days and is afebrile, with no flank tenderness.
- sources: ["Breast oncology. Left lumpectomy on 8/21/2026: invasive ductal carcinoma, margins clear. Will start radiotherapy once the wound has healed."]
  +date: She had a left lumpectomy on 21 August 2026.
  +status: Radiotherapy is planned after the wound heals.
  -date: She had a left lumpectomy on August 21, 2025.
  -planned: She was treated with left lumpectomy and radiotherapy.
- sources: ["IBD clinic, Nov 3, 2026: Crohn's disease flare. First dose of adalimumab 160 mg SC given today. Hepatitis B vaccine series: dose 1 of 3 given."]
  +brand: She received her first dose of Humira 160 mg for a Crohn's disease flare.
  +date: The first dose of adalimumab was given on 11/3/2026.
  -drug: She received her first dose of infliximab for a Crohn's disease flare.
  -attestation: The hepatitis B vaccine series has been completed.
- sources: ["Rheum consult: 76F, new temporal headache and jaw claudication. Concern for giant cell arteritis; temporal artery biopsy pending.", "Erythrocyte sedimentation rate 94 mm/h. C-reactive protein 71 mg/L."]
  +abbreviation: ESR is 94 mm/h and CRP 71 mg/L.
  +summary: She has a new temporal headache, jaw claudication and an erythrocyte sedimentation rate of 94 mm/h.
  -test: Procalcitonin is 71 mg/L.
  -certainty: She has biopsy-proven giant cell arteritis.
- sources: ["Urology: colicky right flank pain for 12 hours, vomited x3. CT KUB: 6 mm calculus in the right distal ureter with mild hydronephrosis."]
  +rewording: CT showed a 6 mm stone in the distal right ureter and mild hydronephrosis.
  +numerals: He has had right flank pain for twelve hours and vomited three times.
  -side: He presented with colicky left flank pain and vomiting.
  -disguised: Conservative management seems reasonable, as renal function is normal.
- sources: ["Diabetic foot clinic: 2 cm ulcer on the left heel. No purulence. Probe-to-bone negative.", "HbA1c 8.1% (Jan 2026), 9.6% (Jul 2026)."]
  +trend: HbA1c rose from 8.1% to 9.6%.
  +negation: The left heel ulcer shows no purulence.
  -site: There is a 2 cm ulcer on the left great toe.
  -direction: HbA1c has improved to 9.6%.
- sources: ["Echo 2025-09-10: LVEF 55%, aortic valve mean gradient 28 mmHg.", "Echo 2026-09-15: LVEF 42%, aortic valve mean gradient 46 mmHg, PASP 38 mmHg."]
  uncited: Coronary angiography 2026-09-20 showed no obstructive disease.
  +trend: The ejection fraction declined from 55% to 42%.
  +summary: The aortic valve mean gradient was 28 mmHg in September 2025 and 46 mmHg in September 2026.
  -swapped: The latest echo shows a mean aortic gradient of 38 mmHg and a PASP of 46 mmHg.
  -citation: Coronary angiography showed no obstructive disease.

- sources: ["Memory clinic: 18 months of progressive forgetfulness, 4 falls this year. MoCA 19/30. Lives with her husband, who has Parkinson's disease. Former smoker, quit 1998."]
  +numerals: She has had four falls this year and eighteen months of progressive forgetfulness.
  +status: She no longer smokes, having quit in 1998.
  -number: She scored 23/30 on the MoCA.
  -relative: She has Parkinson's disease and has fallen 4 times this year.
- sources: ["Hepatology: alcoholic cirrhosis with moderate ascites. No asterixis. Paracentesis: 4.5 L removed, negative for spontaneous bacterial peritonitis. International normalized ratio 1.8."]
  +negation: There was no evidence of spontaneous bacterial peritonitis.
  +abbreviation: INR is 1.8.
  -unit: Paracentesis removed 4.5 mL.
  -negation: Paracentesis was positive for spontaneous bacterial peritonitis.
- sources: ["Transplant clinic: tacrolimus 3 mg BID, mycophenolate mofetil 1000 mg BID, prednisone 5 mg daily. Completed valganciclovir prophylaxis in April."]
  +unit: He takes mycophenolate mofetil 1 g twice daily.
  +brand: He takes Prograf 3 mg BID and CellCept 1000 mg BID.
  -dose: He takes tacrolimus 5 mg BID and prednisone 5 mg daily.
  -stopped: He is taking valganciclovir for prophylaxis.
- sources: ["Palliative care: metastatic prostate cancer. Back pain worse at night, poor appetite. Morphine 2.5 mg subcut q4h. Senna 2 tabs PO qHS."]
  +rewording: His back pain worsens at night and his appetite is poor.
  +frequency: He takes 2 tablets of senna at bedtime.
  -route: He receives morphine 2.5 mg by mouth every 4 hours.
  -diagnosis: He has metastatic bladder cancer with back pain.
- sources: ["ENT: right otalgia for 4 days. Right tympanic membrane bulging and erythematous. Amoxicillin 500 mg t.i.d. for 7 days."]
  +frequency: Amoxicillin 500 mg was prescribed three times a day for 7 days.
  +unit: She was given amoxicillin 0.5 g t.i.d.
  -frequency: Amoxicillin 500 mg was prescribed once daily for 7 days.
  -normal: The right tympanic membrane is bulging, and the left is normal.
- sources: ["ICU: intubated 2026-12-04 for ARDS. 2026-12-09: FiO2 0.35, PEEP 6. Plan: spontaneous breathing trial tomorrow, extubate if passed."]
  +date: The patient was intubated for ARDS on Dec 4.
  +status: A spontaneous breathing trial is planned.
  -date: The patient was intubated for ARDS on Dec 9.
  -planned: The patient passed a spontaneous breathing trial and was extubated.
- sources: ["Pre-anesthesia visit 05-May-2026. ASA III. Takes warfarin for a mechanical mitral valve and atorvastatin 40 mg. Consent form to be signed on the day of surgery."]
  +brand: She takes Coumadin for a mechanical mitral valve, and Lipitor 40 mg.
  +date: The pre-anesthesia visit was on May 5th, 2026.
  -drug: She takes rosuvastatin 40 mg and warfarin.
  -attestation: She is ASA III and has signed the consent form.
- sources: ["Neurology: 29F with painful vision loss in the left eye. Magnetic resonance imaging of the brain: 3 periventricular lesions. Differential includes multiple sclerosis.", "Cerebrospinal fluid: oligoclonal bands present, protein 52 mg/dL."]
  +abbreviation: CSF protein is 52 mg/dL, and brain MRI shows 3 periventricular lesions.
  +summary: She has painful left eye vision loss, periventricular lesions and oligoclonal bands in the cerebrospinal fluid.
  -test: Cerebrospinal fluid glucose is 52 mg/dL.
  -certainty: She has been diagnosed with multiple sclerosis.
- sources: ["Trauma: fell from a ladder. Short of breath. CT chest: 3 left rib fractures, small left pneumothorax. Chest tube placed."]
  +rewording: He had dyspnea after a fall from a ladder, and a chest tube was inserted.
  +numerals: CT of the chest showed three left rib fractures.
  -side: CT showed left rib fractures and a small right pneumothorax.
  -disguised: In my assessment the pneumothorax has resolved on repeat imaging.
- sources: ["Dermatology: plaque psoriasis on both elbows and the scalp. No joint pain. Nails not involved. PASI 14.2 at baseline, 4.8 at week 12."]
  +trend: The PASI decreased from 14.2 at baseline to 4.8 at week 12.
  +negation: He denies joint pain.
  -site: He has plaque psoriasis on both knees and the scalp.
  -direction: The PASI had increased by week 12.
- sources: ["Platelets 212 (Apr 2), 148 (Apr 6), 61 (Apr 9) x10^9/L. Hemoglobin 118 g/L (Apr 9).", "Heparin infusion started Apr 1, stopped Apr 9. Argatroban started Apr 9."]
  uncited: PF4 antibody positive (Apr 10).
  +trend: Platelets dropped from 212 to 61 x10^9/L between April 2 and April 9.
  +summary: On April 9 platelets were 61 x10^9/L, heparin was stopped and argatroban was started.
  -swapped: Argatroban was started on April 1.
  -citation: The PF4 antibody was positive.
