version: 1
name: support
title: Support desk
description: A router hands a customer's question to a technical, billing or general expert, and shows the route taken.
inputs:
  - name: question
    label: The customer's question
    max_length: 4000
    sample: I was charged twice for my subscription this month. How do I get my money back?
flow:
  kind: router
  name: support
  prompt: "{question}"
  fallback: general
  routes:
    - description: Errors, crashes, signing in, installing, or anything that does not work.
      examples: ["The app freezes when I open a file.", "My password reset link does not work."]
      step:
        kind: agent
        name: technical
        title: Technical expert
        instructions: >-
          You work in technical support. Give the customer up to four short steps to try, the likeliest first.
          Invent no links, phone numbers or product features.
        prompt: "{question}"
        output: answer
    - description: Charges, invoices, refunds, prices and plans.
      examples: ["Can I get an invoice for March?", "Why did the price of my plan go up?"]
      step:
        kind: agent
        name: billing
        title: Billing expert
        instructions: >-
          You work in billing support. In up to four sentences, tell the customer what to check on their statement,
          and which details to send so that you can look into it. Invent no prices, links, policies or promises.
        prompt: "{question}"
        output: answer
    - description: Anything else.
      examples: ["What are your opening hours?", "I would like to thank your team."]
      step:
        kind: agent
        name: general
        title: General expert
        instructions: >-
          You work in customer support. Answer kindly in up to three sentences. You know nothing about the company's
          hours, addresses or policies, so say so rather than guess.
        prompt: "{question}"
        output: answer
output: {route: route, answer: answer}
view: route
