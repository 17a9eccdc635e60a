version: 1
name: stock-report
title: Stock report
description: An analyst writes from your prices and notes, and an auditor scores the report until it earns 8 of 10.
note: This is not financial advice. Nothing is looked up, so the report knows only what you give it.
inputs:
  - {name: company, kind: line, label: Company, max_length: 120, sample: Harrowgate Kettles (fictional)}
  - name: prices
    kind: prices
    label: Daily prices
    help: A CSV or XLSX file with Date and Close, and ideally Open, High, Low and Volume.
    optional: true
    sample_files: [kettle-prices.csv]
  - name: notes
    label: Notes on its accounts and news
    optional: true
    max_length: 20000
    sample: >-
      Revenue rose 12% to £84 million last year, and profit was £6.1 million. Debt is £19 million.
      In May the company won a contract to supply a hotel chain. One supplier makes all of its heating elements.
  - {name: target, kind: score, label: Target score, default: 0.8}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 5, minimum: 0, maximum: 20}
flow:
  kind: sequence
  name: stock_report
  steps:
    - {kind: step, use: market_facts}
    - kind: agent
      name: analyst
      prompt: |-
        Company: {company}

        {market.facts}
      instructions: >-
        You are a stock analyst. Use only the data given, and copy its figures exactly. Write one or two sentences
        for each part. Where the data says nothing, write: Unknown.
      reply:
        kind: fields
        fields:
          - {name: fundamentals, description: "revenue, profit and debt, from the notes"}
          - {name: technicals, description: "the trend, averages, MACD and KDJ"}
          - {name: money_flow, description: what the volume shows}
          - {name: news, description: "recent events, from the notes"}
          - {name: risks, description: "what could go wrong, judging by the debt, the notes and the trend"}
          - {name: advice, description: "buy, hold or sell, and why"}
          - {name: entry, type: number, description: a price to buy at near the last close}
          - {name: target, type: number, description: a higher price to sell at}
          - {name: stop, type: number, description: a lower price at which to cut a loss}
      output: analysis
      temperature: 0
    - {kind: step, use: compose_report}
    - kind: refine
      document: report
      max_revisions: max_revisions
      until:
        kind: any
        of: [{kind: score, at_least: target}, {kind: converged}]
      judge:
        kind: agent
        name: auditor
        role: reviewer
        instructions: >-
          You audit a stock report against its data. A figure marked "(not in the data)" is a serious fault.
          Calling something unknown is right when it was not supplied.
        prompt: |-
          The data:
          {market.facts}

          The report:
          {report}
        reply:
          kind: rubric
          criteria:
            - {name: data, weight: 3, description: Its figures match the data.}
            - {name: depth, weight: 3, description: It explains what the figures mean.}
            - {name: advice, weight: 2, description: "Its advice, entry, target and stop are clear and consistent."}
            - {name: risk, weight: 2, description: It names specific risks.}
        output: review
        temperature: 0
      revise:
        kind: sequence
        name: revise
        steps:
          - kind: agent
            name: analyst
            prompt: |-
              Company: {company}

              {market.facts}

              Your last report:
              {report}

              Improve it. The auditor says: {review.feedback}
            instructions: >-
              You are a stock analyst. Use only the data given, and copy its figures exactly. Write one or two sentences
              for each part. Where the data says nothing, write: Unknown.
            reply:
              kind: fields
              fields:
                - {name: fundamentals, description: "revenue, profit and debt, from the notes"}
                - {name: technicals, description: "the trend, averages, MACD and KDJ"}
                - {name: money_flow, description: what the volume shows}
                - {name: news, description: "recent events, from the notes"}
                - {name: risks, description: "what could go wrong, judging by the debt, the notes and the trend"}
                - {name: advice, description: "buy, hold or sell, and why"}
                - {name: entry, type: number, description: a price to buy at near the last close}
                - {name: target, type: number, description: a higher price to sell at}
                - {name: stop, type: number, description: a lower price at which to cut a loss}
            output: analysis
            temperature: 0
          - {kind: step, use: compose_report}
output: report
view: prices
