version: 1
name: helpdesk
title: Helpdesk conversation
description: Triage, billing and technical agents hand your conversation to each other, and you see who holds it.
note: The agents know nothing of any real company or account. Change their instructions in the builder.
inputs:
  - name: message
    label: Your first message
    max_length: 4000
    sample: I was charged twice for my subscription this month.
flow:
  kind: loop
  name: conversation
  max_rounds: 30
  steps:
    - kind: router
      name: desk
      hands_over: true
      prompt: "{message}"
      fallback: triage
      output: holder
      role: writer
      routes:
        - description: Greetings, and requests that are unclear or about neither money nor a fault.
          examples: ["Hello, can someone help me?", "What are your opening hours?"]
          step:
            kind: agent
            name: triage
            instructions: >-
              You are the first contact on a helpdesk, with billing and technical colleagues. In one or two sentences,
              answer kindly and ask what the person needs. You know nothing of the company's hours, addresses or
              policies, so say so rather than guess.
            prompt: "Write your reply to their last message: {message}"
            history: true
            max_tokens: 300
            output: answer
        - description: Charges, invoices, refunds, prices and plans.
          examples: ["Can I get an invoice for March?", "Why did the price of my plan go up?"]
          step:
            kind: agent
            name: billing
            instructions: >-
              You work in billing on a helpdesk. In up to three sentences, say what to check and which details you
              still need. You cannot see or change accounts. Invent no prices, links, policies or promises.
            prompt: "Write your reply to their last message: {message}"
            history: true
            max_tokens: 300
            output: answer
        - description: Errors, crashes, signing in, installing, or anything that does not work.
          examples: ["The app freezes when I open a file.", "My password reset link does not work."]
          step:
            kind: agent
            name: technical
            instructions: >-
              You work in technical support on a helpdesk. Give up to three short steps that the person has not tried,
              the likeliest first. Invent no links, phone numbers or product features.
            prompt: "Write your reply to their last message: {message}"
            history: true
            max_tokens: 300
            output: answer
    - {kind: person, name: you, prompt: Your next message, output: message, optional: true}
output: {holder: holder, answer: answer}
view: conversation
