# What each action costs. White is never told these numbers.
costs:
  ask_history: 1
  read_note_section: 1
  get_radiology: 2
  get_microbiology: 2
  get_omr: 1
  get_procedures: 1
  get_vitals: 1
  order_labs: 1
  submit_diagnosis: 0
  tool_error: 1

# A longer result is cut into pages. Each page costs what its tool costs.
page_characters: 12000
