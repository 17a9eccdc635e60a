version: 1
name: picture
title: Draw and check a picture
description: An image model draws, a vision model counts and checks, and they try again until the picture is right.
note: It needs a hosted model that can see pictures, from a provider that can draw them. Each try is charged for.
inputs:
  - name: description
    label: What should it show?
    max_length: 2000
    sample: Exactly five bananas on a blue plate
  - name: image_model
    kind: line
    label: Image model
    help: One from the same provider as your model. Leave it empty for OpenAI's or Google's usual one.
    optional: true
    max_length: 200
  - {name: max_revisions, kind: integer, label: Most further tries, default: 2, minimum: 0, maximum: 9}
flow:
  kind: sequence
  name: picture
  steps:
    - {kind: step, use: draw_picture}
    - kind: refine
      document: picture
      max_revisions: max_revisions
      until: {kind: approved}
      judge: {kind: step, use: check_picture}
      revise: {kind: step, name: draw_again, title: Draw it again, use: draw_picture}
output: {image: picture.image, score: review.score}
view: pictures
