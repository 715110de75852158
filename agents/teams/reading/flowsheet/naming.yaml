# What is charted at the bedside. `named` is a pattern for a whole folded name, less its brackets,
# and the first row that fits has it. `written` leads a number in a note, and `unit` may follow that.
# The codes are LOINC's (loinc.org, © Regenstrief Institute).
fio2:
  loinc: 3150-0 19994-3
  named: .*(?:fi[o0]2|inspired o(?:2|xygen)|inhaled oxygen conc).*|(?:吸入?|给)?氧浓度
  but: pao2|p/f|spo2
  written: (?<![/a-z])fi[o0][2₂]|氧浓度
  unit: "%"
oxygen_flow:
  loinc: 3151-8
  named: .*o(?:2|xygen) flow.*|flow rate|.*氧流量
oxygen:  # A device, a flow or a concentration: its value tells which.
  named: >-
    (?:supplemental |on |air or )?o(?:2|xygen)(?: therapy| support)?|.*o(?:2|xygen) (?:delivery|device).*
    |respiratory support|(?:是否)?[吸给]氧(?:方式|情况|途径)?|氧疗(?:方式)?|呼吸支持(?:方式)?
ventilator_mode:
  loinc: 20124-4
  named: vent(?:ilat(?:or|ion))? mode.*|mode of ventilation|intubated|(?:呼吸机|通气)(?:模式|方式)
tidal_volume:
  loinc: 20112-9 76222-9 76009-0
  named: .*tidal volume.*|vt[ei]?|.*潮气量
  but: alarm|limit|报警|/kg
  written: 潮气量|tidal volumes?|(?<![a-z])(?:vte?|tv)
  unit: ml|l|毫升
plateau_pressure:
  loinc: 76259-1
  named: .*plateau.*|p ?plat|.*平台压力?
  written: '平台压力?|plateau(?: pressure)?|pplat'
  unit: cm ?h[2₂]o|mbar
positive_end_expiratory_pressure:
  loinc: 20077-4 76248-4
  named: '(?:set |total )?peep(?: set| respiratory system| setting.*)?|positive end.expiratory.*|呼气末正压'
  written: (?<![a-z-])peep|呼气末正压
  unit: cm ?h[2₂]o|mbar
driving_pressure:
  named: driving pressure|驱动压
  written: driving pressure|驱动压
  unit: cm ?h[2₂]o|mbar
p_f_ratio:
  named: 'p/?f ratio|p/f|pao2/fio2(?: ratio)?|氧合指数'
  written: '氧合指数|pao[2₂] ?[/:] ?fio[2₂](?: ratio)?|(?<![a-z])p[/:]f(?: ratio)?|pf ratio'
  unit: mmhg|kpa
mean_arterial_pressure:
  loinc: 8478-0
  named: .*(?:blood pressure|bp) mean|mean (?:arterial |blood ){1,2}pressure|map|[an]bpm|.*平均动脉压|平均压
  but: pulmonary|肺
  written: (?<!肺)平均动脉压|mean arterial pressure|(?<![a-z])map
  unit: mmhg|kpa
gcs_eye:
  loinc: 9267-6
  named: (?:gcs|glasgow).*eye.*|(?:gcs.?)?睁眼(?:反应)?
gcs_verbal:
  loinc: 9270-0
  named: (?:gcs|glasgow).*verbal.*|(?:gcs.?)?(?:语言|言语)反应
gcs_motor:
  loinc: 9268-4
  named: (?:gcs|glasgow).*motor.*|(?:gcs.?)?运动反应
glasgow_coma_score:
  loinc: 9269-2
  named: 'gcs(?: total| score|评分|总分)?|glasgow coma.*|格拉斯哥.*'
rass:
  named: 'rass(?: score|评分)?|richmond.*'
  but: goal|target|目标
consciousness:
  loinc: 67775-7
  named: ac?vpu.*|(?:level of )?(?:consciousness|responsiveness)|mental status|意识(?:状态|水平)?|神志
saturation_target:
  named: .*(?:target|目标).*(?:sat|spo2|氧).*|.*(?:sat|spo2|氧).*(?:target|目标|scale|量表).*
