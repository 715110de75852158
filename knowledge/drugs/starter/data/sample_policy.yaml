# The demo's policy. It is a sample: a hospital's own says for which drugs its rules are complete,
# and only its pharmacy committee can say that.

formulary: penicillins cephalosporins carbapenems beta_lactamase_inhibitors quinolones macrolides
  aminoglycosides nitroimidazoles doxycycline minocycline vancomycin linezolid clindamycin
  co_trimoxazole trimethoprim nitrofurantoin fosfomycin rifampicin isoniazid ethambutol pyrazinamide
  mupirocin fluconazole voriconazole itraconazole terbinafine clotrimazole oseltamivir aciclovir
  valaciclovir entecavir tenofovir
  warfarin direct_oral_anticoagulants heparins antiplatelets renin_angiotensin_inhibitors
  neprilysin_inhibitors beta_blockers calcium_channel_blockers diuretics nitrates statins ezetimibe
  fenofibrate amiodarone propafenone digoxin ivabradine trimetazidine nicorandil terazosin doxazosin
  insulins metformin sulfonylureas repaglinide acarbose voglibose pioglitazone dpp_4_inhibitors
  sglt2_inhibitors glp_1_receptor_agonists levothyroxine thiamazole propylthiouracil
  proton_pump_inhibitors famotidine hydrotalcite sucralfate rebamipide bismuth_potassium_citrate
  domperidone metoclopramide mosapride ondansetron lactulose macrogol diosmectite loperamide
  ursodeoxycholic_acid mesalazine trimebutine pinaverium
  salbutamol terbutaline formoterol salmeterol ipratropium tiotropium theophyllines doxofylline
  budesonide fluticasone mometasone montelukast ambroxol acetylcysteine dextromethorphan loratadine
  desloratadine cetirizine levocetirizine ebastine chlorphenamine systemic_steroids
  paracetamol nsaids morphine oxycodone fentanyl tramadol codeine allopurinol febuxostat
  benzbromarone colchicine methotrexate hydroxychloroquine leflunomide azathioprine
  calcineurin_inhibitors mycophenolate alendronate glucosamine eperisone
  ssris duloxetine venlafaxine mirtazapine olanzapine quetiapine risperidone sleeping_drugs
  valproate carbamazepine levetiracetam lamotrigine gabapentin pregabalin levodopa benserazide
  carbidopa pramipexole donepezil memantine betahistine flunarizine butylphthalide citicoline
  tamsulosin finasteride sildenafil latanoprost timolol
  potassium_supplements sodium_chloride dextrose lactated_ringer_s sodium_bicarbonate
  calcium_carbonate calcium_gluconate iron_supplements folic_acid mecobalamin thiamine pyridoxine
  ascorbic_acid vitamin_d calcitriol alfacalcidol
  herbal_medicines

# Besides age, allergies and whatever a rule asks about.
needs:
  kidney_function: metformin sulfonylureas sglt2_inhibitors direct_oral_anticoagulants
    low_molecular_weight_heparin renin_angiotensin_inhibitors potassium_sparing potassium_supplements
    digoxin methotrexate colchicine allopurinol aminoglycosides carbapenems gabapentin pregabalin
  pregnancy: warfarin renin_angiotensin_inhibitors statins methotrexate leflunomide mycophenolate
    valproate quinolones tetracyclines
  weight: aminoglycosides low_molecular_weight_heparin
  dose: methotrexate digoxin warfarin opioids
  infusion: potassium_chloride vancomycin amiodarone
