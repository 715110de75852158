# Model-written and model-labelled. "+" marks a faithful claim and "-" a faulty one, then its kind.

- sources: ["GI clinic: 47F with rectal bleeding for 6 weeks and 3 loose stools a day.", "Family history: sister with colon cancer at 44; mother with hypothyroidism."]
  +numerals: She has had rectal bleeding for six weeks, with three loose stools a day.
  +status: There is a family history of colon cancer in her sister.
  -number: She has had rectal bleeding for 8 weeks.
  -relative: She is a 47-year-old woman with hypothyroidism and rectal bleeding.
- sources: ["Pulm clinic: chronic obstructive pulmonary disease, more short of breath for 4 days with green sputum. No fever, hemoptysis or chest pain.", "Respiratory rate 24/min, oxygen saturation 90% on 2 L/min. Theophylline level 11 mcg/mL."]
  +negation: He denies fever and hemoptysis.
  +abbreviation: He has COPD, with RR 24/min and SpO2 90%.
  -unit: The theophylline level is 11 mg/mL.
  -negation: He is more short of breath, with green sputum and fever.
- sources: ["Metformin 1,000 mg PO BID: on hold (contrast study)", "Sitagliptin 100 mg PO daily: active", "Gabapentin 300 mg PO TID: active"]
  +unit: He takes gabapentin 0.3 g three times daily.
  +brand: He takes Januvia 100 mg daily and Neurontin 300 mg TID.
  -dose: He takes sitagliptin 50 mg by mouth daily.
  -stopped: He is currently receiving metformin and sitagliptin.
- sources: ["ID consult: watery diarrhea and abdominal cramps after a course of clindamycin. Dx: Clostridioides difficile colitis. Vancomycin 125 mg PO QID x10 days."]
  +rewording: Watery diarrhea and abdominal cramping developed following clindamycin.
  +frequency: Oral vancomycin 125 mg is given four times a day for 10 days.
  -route: IV vancomycin 125 mg is given four times a day for 10 days.
  -diagnosis: The diagnosis is ulcerative colitis.
- sources: ["Postpartum day 2, vaginal delivery. Lochia moderate. Breastfeeding.", "Ibuprofen 600 mg PO q6h PRN; ferrous sulfate 325 mg PO every other day."]
  +frequency: Ibuprofen 600 mg is available every six hours as needed.
  +unit: Ibuprofen 0.6 g is ordered q6h PRN.
  -frequency: She takes ferrous sulfate 325 mg every day.
  -normal: Lochia is moderate, and the fundus is firm and nontender.
- sources: ["Vascular surgery 2026-04-28: CT shows a 5.8 cm abdominal aortic aneurysm. Recommend endovascular repair; will book after cardiology clearance."]
  +date: CT on 28 April 2026 showed a 5.8 cm abdominal aortic aneurysm.
  +status: Endovascular repair has been recommended.
  -date: CT on April 18, 2026 showed a 5.8 cm abdominal aortic aneurysm.
  -planned: The abdominal aortic aneurysm was treated with endovascular repair.
- sources: ["Epilepsy clinic, 9 Feb 2026: focal seizures. Started lamotrigine 25 mg daily today. Driving restrictions to be discussed at the next visit."]
  +brand: Lamictal 25 mg daily was started for focal seizures.
  +date: Lamotrigine was started on February 9, 2026.
  -drug: Lacosamide was started for focal seizures.
  -attestation: The patient was counseled on driving restrictions and voiced understanding.
- sources: ["Medicine: fever for 2 weeks and a new systolic murmur. Rule out endocarditis. Transthoracic echocardiogram: moderate mitral regurgitation.", "White blood cell count 15.2 x10^9/L. Lactate dehydrogenase 410 U/L."]
  +abbreviation: WBC is 15.2 x10^9/L and LDH 410 U/L.
  +summary: He has had fever for 2 weeks, with a new systolic murmur and a white blood cell count of 15.2 x10^9/L.
  -test: Creatine kinase is 410 U/L.
  -certainty: He has endocarditis with moderate mitral regurgitation.
- sources: ["Sports medicine: twisted the right knee playing soccer 5 days ago, swelling within 1 hour. MRI: complete tear of the right anterior cruciate ligament."]
  +rewording: MRI demonstrated that the right anterior cruciate ligament is completely torn.
  +numerals: He twisted his right knee five days ago.
  -side: He twisted his left knee while playing soccer.
  -disguised: Surgery should be considered because he has failed physical therapy.
- sources: ["Surgery: CT shows sigmoid diverticulitis with no abscess or free air.", "Lactate 3.8 mmol/L at 02:00, 1.4 mmol/L at 08:00."]
  +trend: Lactate came down from 3.8 to 1.4 mmol/L.
  +negation: CT showed neither an abscess nor free air.
  -site: CT shows cecal diverticulitis with no abscess.
  -direction: Lactate is trending up.
- sources: ["2026-01-14 TSH 14.2 mIU/L, free T4 0.6 ng/dL", "2026-03-11 TSH 3.1 mIU/L, free T4 1.2 ng/dL", "Levothyroxine 50 mcg daily since 2026-01-15."]
  uncited: 2026-01-14 Anti-TPO antibodies positive
  +trend: TSH decreased from 14.2 to 3.1 mIU/L, and free T4 rose to 1.2 ng/dL.
  +summary: Levothyroxine was started on January 15, and TSH was 3.1 mIU/L on March 11.
  -swapped: On March 11, free T4 was 0.6 ng/dL.
  -citation: Anti-TPO antibodies are positive.

- sources: ["Psych intake: 23M, low mood for 9 months, 2 panic attacks last week. PHQ-9 17. Uncle has schizophrenia. Probable major depressive disorder."]
  +numerals: He reports nine months of low mood and two panic attacks last week.
  +status: He likely has major depressive disorder.
  -number: His PHQ-9 score is 11.
  -relative: He has a history of schizophrenia and low mood for 9 months.
- sources: ["ED: 68M with coronary artery disease and hypertension, syncope while standing. No head injury. No palpitations. Electrocardiogram: sinus rhythm, QTc 448 ms. Glucose 5.9 mmol/L."]
  +negation: He had syncope without palpitations or head injury.
  +abbreviation: He has CAD and HTN, and the ECG shows sinus rhythm.
  -unit: His glucose was 5.9 mg/dL.
  -negation: He had syncope while standing and sustained a head injury.
- sources: ["Rheum follow-up: off methotrexate since June due to transaminitis. On hydroxychloroquine 200 mg BID, sulfasalazine 1 g BID and etanercept 50 mg weekly."]
  +unit: She takes sulfasalazine 1000 mg twice daily.
  +brand: She is on Plaquenil 200 mg BID and Enbrel 50 mg weekly.
  -dose: She takes hydroxychloroquine 400 mg twice daily.
  -stopped: Her regimen consists of methotrexate, hydroxychloroquine and etanercept.
- sources: ["Peds ED: 2-year-old with barking cough and hoarse voice since last night. Dx: croup. Dexamethasone 7 mg PO given. Acetaminophen 180 mg q6h PRN."]
  +rewording: The child has had a barking cough and hoarseness since last night.
  +frequency: Acetaminophen 180 mg may be given every 6 hours as needed.
  -route: Dexamethasone 7 mg was given intramuscularly.
  -diagnosis: The child was diagnosed with bronchiolitis.
- sources: ["Derm: moderate acne on the face and upper back, some scarring. Doxycycline 100 mg b.i.d.; tretinoin cream nightly."]
  +frequency: Doxycycline 100 mg is prescribed twice a day.
  +unit: She is prescribed doxycycline 0.1 g b.i.d.
  -frequency: Tretinoin cream is applied twice daily.
  -normal: She has moderate acne, and the rest of the skin exam is unremarkable.
- sources: ["Nephrology 10/13/2026: left arm AV fistula created today. Anticipate starting hemodialysis in 2 to 3 months. Transplant referral is pending."]
  +date: A left arm AV fistula was created on October 13, 2026.
  +status: Hemodialysis has not started yet.
  -date: A left arm AV fistula was created on November 13, 2026.
  -planned: The patient is on hemodialysis via a left arm AV fistula.
- sources: ["Heme/onc, Jun 22 2026: diffuse large B-cell lymphoma. Rituximab given today, with ondansetron for nausea. Code status not yet addressed."]
  +brand: Rituxan was given, with Zofran for nausea.
  +date: Rituximab was given on 2026-06-22.
  -drug: Rituximab was given, with metoclopramide for nausea.
  -attestation: Code status was confirmed with the patient, and a DNR order was signed.
- sources: ["Hepatology: hepatitis C cirrhosis. Ultrasound: new 2.4 cm liver lesion, may represent hepatocellular carcinoma.", "Alpha-fetoprotein 186 ng/mL. Alanine aminotransferase 74 U/L."]
  +abbreviation: AFP is 186 ng/mL and ALT 74 U/L.
  +summary: Ultrasound found a new 2.4 cm liver lesion, and alpha-fetoprotein is 186 ng/mL.
  -test: AST is 74 U/L.
  -certainty: Ultrasound confirmed a new 2.4 cm hepatocellular carcinoma.
- sources: ["Ophthalmology: flashes and floaters in the left eye for 2 days, now a shadow over the vision. Exam: left retinal detachment with 1 tear."]
  +rewording: Examination revealed a detachment of the left retina.
  +numerals: She has had flashes and floaters for two days.
  -side: She has had flashes and floaters in the right eye for 2 days.
  -disguised: The prognosis is probably good, with visual acuity of 20/25.
- sources: ["Wound care: stage 3 pressure injury of the sacrum. No odor, no exposed bone.", "Albumin 3.4 g/dL on May 1, 2.6 g/dL on May 20."]
  +trend: Albumin dropped to 2.6 g/dL from 3.4 g/dL.
  +negation: The sacral pressure injury is without odor.
  -site: There is a stage 3 pressure injury of the heel.
  -direction: Albumin increased between May 1 and May 20.
- sources: ["HIV clinic Feb 2026: CD4 142 cells/uL, viral load 210,000 copies/mL. Started dolutegravir 50 mg daily and lamivudine 300 mg daily.", "Aug 2026: CD4 365 cells/uL, viral load 40 copies/mL."]
  uncited: Feb 2026 syphilis serology negative.
  +trend: The CD4 count rose from 142 to 365 cells/uL.
  +summary: Dolutegravir and lamivudine were started in February, and the viral load was 40 copies/mL in August.
  -swapped: He was started on dolutegravir 300 mg and lamivudine 50 mg daily.
  -citation: Syphilis serology was negative.

- sources: ["Sleep clinic: loud snoring for 10 years, wakes 4 times a night. BMI 36. AHI 42/h. His son has asthma. Used zolpidem in the past, not now."]
  +numerals: He has snored loudly for ten years and wakes four times a night.
  +status: He previously took zolpidem.
  -number: His BMI is 32 and his AHI is 42/h.
  -relative: He has asthma and a BMI of 36.
- sources: ["Ortho ward: swollen left calf. Duplex ultrasound negative for deep vein thrombosis. No known drug allergies. Heart rate 88/min. Hematocrit 31%. Calcium 8.8 mg/dL."]
  +negation: Duplex ultrasound did not show deep vein thrombosis.
  +abbreviation: HR is 88/min and Hct 31%; NKDA.
  -unit: Calcium is 8.8 mmol/L.
  -negation: Duplex ultrasound showed deep vein thrombosis.
- sources: ["Cardiology: ticagrelor switched to clopidogrel 75 mg daily because of dyspnea. Rosuvastatin 20 mg nightly. Ranolazine 500 mg BID."]
  +unit: He takes ranolazine 0.5 g twice daily.
  +brand: He takes Plavix 75 mg daily and Crestor 20 mg nightly.
  -dose: He takes rosuvastatin 40 mg nightly.
  -stopped: He is on ticagrelor and rosuvastatin.
- sources: ["Headache clinic: migraine with aura. Throbbing headaches with nausea and photophobia. Sumatriptan 6 mg SC at onset. Amitriptyline 25 mg qHS."]
  +rewording: Her headaches are throbbing and come with nausea and sensitivity to light.
  +frequency: She takes amitriptyline 25 mg every night at bedtime.
  -route: She uses intranasal sumatriptan 6 mg at onset.
  -diagnosis: She has cluster headache with nausea and photophobia.
- sources: ["Medicine day 2: alcohol withdrawal, tremulous and sweaty. Thiamine 500 mg IV q8h. Folic acid 1 mg PO daily."]
  +frequency: Thiamine 500 mg is given IV every eight hours.
  +unit: He receives folic acid 1000 mcg by mouth daily.
  -frequency: Thiamine 500 mg is given IV every 24 hours.
  -normal: He is tremulous but alert and fully oriented.
- sources: ["Thoracic clinic: PET-CT on 2026-07-07 showed a 2.2 cm avid nodule in the left upper lobe. Bronchoscopy with biopsy to be arranged."]
  +date: PET-CT on Jul 7, 2026 showed a 2.2 cm nodule in the left upper lobe.
  +status: Bronchoscopy with biopsy is planned.
  -date: PET-CT on June 7, 2026 showed a 2.2 cm nodule in the left upper lobe.
  -planned: Bronchoscopy with biopsy was performed.
- sources: ["Urology 16-Mar-2026: benign prostatic hyperplasia. Tamsulosin 0.4 mg and finasteride 5 mg started. Medication reconciliation is still outstanding."]
  +brand: Flomax 0.4 mg and Proscar 5 mg were started.
  +date: Tamsulosin was started on March 16.
  -drug: Tamsulosin and dutasteride were started.
  -attestation: Medication reconciliation was completed by the pharmacist.
- sources: ["Endocrine: resistant hypertension, blood pressure 168/102. Findings raise the possibility of primary aldosteronism. Computed tomography: 1.4 cm left adrenal nodule.", "Potassium 3.0 mmol/L, bicarbonate 31 mmol/L."]
  +abbreviation: BP is 168/102, K 3.0 mmol/L and HCO3 31 mmol/L.
  +summary: She has resistant hypertension, a potassium of 3.0 mmol/L and a 1.4 cm left adrenal nodule.
  -test: Magnesium is 3.0 mmol/L.
  -certainty: She has primary aldosteronism and resistant hypertension.
- sources: ["Breast clinic: lump in the right breast noticed 3 weeks ago, not painful. Ultrasound: 2 simple cysts in the right breast."]
  +rewording: She noticed a painless right breast lump 3 weeks ago.
  +numerals: Ultrasound showed two simple cysts in the right breast.
  -side: Ultrasound showed simple cysts in both breasts.
  -disguised: I would suggest routine follow-up, as the biopsy was benign.
- sources: ["Hand clinic: X-ray shows a distal radius fracture, not displaced. No numbness. Pain 8/10 at the first visit, 3/10 today."]
  +trend: Pain has decreased from 8/10 to 3/10.
  +negation: X-ray shows a nondisplaced distal radius fracture.
  -site: X-ray shows a distal ulna fracture.
  -direction: Pain has worsened since the first visit.
- sources: ["Rhabdomyolysis. CK 48,000 U/L (Sep 1), 21,500 U/L (Sep 3), 4,200 U/L (Sep 6).", "Sep 6: creatinine 1.1 mg/dL, phosphate 3.6 mg/dL."]
  uncited: Sep 1 urine myoglobin positive.
  +trend: CK declined from 48,000 U/L on September 1 to 4,200 U/L on September 6.
  +summary: On September 6, CK was 4200 U/L and creatinine 1.1 mg/dL.
  -swapped: On September 6, creatinine was 3.6 mg/dL.
  -citation: Urine myoglobin was positive.
