version: 1
name: clean-data
title: Clean a table
description: Mends spaces, spellings, dates, numbers and repeated rows. It lists every change, and makes up no value.
inputs:
  - name: data
    kind: sheet
    label: Your table
    help: A CSV or XLSX file with a row of headings. Your file is never changed.
    sample_files: [messy-members.csv]
  - name: same_values
    kind: list
    label: Values that mean the same
    help: "One pair on each line, with the one to keep last: NYC = New York"
    optional: true
  - {name: merge_spellings, kind: yes_no, label: "Mend plain slips, such as Lodnon among many Londons", default: true}
  - name: ask_model
    kind: yes_no
    label: Let the language model propose rules and merges
    help: It is sent the headings and the commonest values of each column.
    default: false
  - {name: target, kind: score, label: Target score, default: 0.95}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 3, minimum: 0, maximum: 10}
flow:
  kind: sequence
  name: clean_data
  steps:
    - {kind: step, use: profile_table}
    - {kind: step, use: propose_rules}
    - kind: refine
      document: cleaning
      max_revisions: max_revisions
      until:
        kind: any
        of:
          - {kind: all, of: [{kind: score, at_least: target}, {kind: check, use: nothing_to_mend}]}
          - {kind: plateau, delta: 0.0000001}
      judge: {kind: step, use: validate_table}
      revise: {kind: step, use: mend_table}
    - {kind: step, use: write_table}
output: {csv: csv, changes: changes, left: left}
view: table
