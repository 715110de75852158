"""HL7 v2, from a listener or from files. `reading` turns a message into updates with no database,
and `charting` lays them over what the chart holds."""
