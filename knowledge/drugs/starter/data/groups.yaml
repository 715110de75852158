# Drugs that several rules treat alike. A member is the id of an ingredient, a class of them,
# or a group above it; "-" leaves one out. Members come from the drugs' labels.

mao_inhibiting: mao_inhibitors procarbazine furazolidone
serotonin_reuptake_blockers: ssris snris vortioxetine vilazodone nefazodone
tricyclic_like: tricyclic_antidepressants maprotiline flupentixol_melitracen
serotonergic_opioids: pethidine methadone tramadol fentanyl tapentadol dextromethorphan
amphetamine_like: amphetamine methamphetamine dexamfetamine lisdexamfetamine methylphenidate atomoxetine
  pseudoephedrine ephedrine
mao_cleared_triptans: sumatriptan zolmitriptan rizatriptan

protease_inhibitors: hiv_protease_inhibitors nirmatrelvir_ritonavir
strong_cyp3a4_blockers: protease_inhibitors cobicistat clarithromycin telithromycin ketoconazole
  itraconazole voriconazole posaconazole nefazodone
moderate_cyp3a4_blockers: erythromycin fluconazole diltiazem verapamil dronedarone aprepitant
strong_enzyme_inducers: rifampicin rifapentine carbamazepine phenytoin fosphenytoin phenobarbital
  primidone enzalutamide apalutamide st_john_s_wort

# The label warns of torsade de pointes, or against use with other drugs that prolong QT.
qt_prolonging: amiodarone dronedarone sotalol dofetilide ibutilide quinidine procainamide
  disopyramide flecainide erythromycin clarithromycin azithromycin moxifloxacin sparfloxacin
  gatifloxacin chloroquine pentamidine haloperidol droperidol chlorpromazine thioridazine pimozide
  ziprasidone citalopram escitalopram methadone domperidone cisapride terfenadine astemizole
  arsenic_trioxide ondansetron sulpiride sevoflurane probucol
# The label reports QT prolongation and advises care or an ECG.
qt_caution: levofloxacin ciprofloxacin ofloxacin roxithromycin fluconazole voriconazole posaconazole
  granisetron hydroxychloroquine quetiapine amisulpride donepezil hydroxyzine osimertinib crizotinib
  nilotinib ribociclib bedaquiline quinine oxaliplatin ranolazine

painkilling_nsaids: nsaids -aspirin
injected_anticoagulants: heparins fondaparinux bivalirudin argatroban
potassium_sparing: spironolactone eplerenone finerenone amiloride triamterene
potassium_wasting: loop_diuretics thiazides metolazone
rate_slowing_calcium_blockers: verapamil diltiazem
non_selective_beta_blockers: propranolol sotalol nadolol carvedilol labetalol timolol carteolol
  pindolol
sleeping_drugs: benzodiazepines zolpidem zopiclone eszopiclone zaleplon chloral_hydrate
thiopurines: azathioprine mercaptopurine
theophyllines: theophylline aminophylline
calcineurin_inhibitors: ciclosporin tacrolimus
chelating_cations: calcium_carbonate calcium_acetate ferrous_sulfate ferrous_succinate
  ferrous_fumarate polysaccharide_iron_complex hydrotalcite sucralfate magnesium_oxide
disulfiram_like: cefoperazone cefamandole cefmetazole cefminox cefotetan latamoxef nitroimidazoles
  furazolidone
fluoropyrimidines: fluorouracil capecitabine tegafur tegafur_gimeracil_oteracil
dopamine_blocking_antiemetics: metoclopramide prochlorperazine
sedating_antihistamines: diphenhydramine chlorphenamine hydroxyzine promethazine
systemic_steroids: prednisone prednisolone methylprednisolone dexamethasone betamethasone
  hydrocortisone
dihydropyridines: calcium_channel_blockers -verapamil -diltiazem
neprilysin_inhibitors: sacubitril sacubitril_valsartan
special_antimicrobials: meropenem imipenem biapenem doripenem vancomycin norvancomycin teicoplanin
  linezolid daptomycin tigecycline polymyxin_b colistin cefepime avibactam ceftazidime_avibactam
  caspofungin micafungin amphotericin_b voriconazole
