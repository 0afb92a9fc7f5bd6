# yaml-language-server: $schema=schemas/quiz.json
title: "Homework 1: discriminant analysis"
instructions: Type your answers on the answer sheet that has your paper's code.
attempts: latest                    # or best, first, or none to let staff say
problems:
  - problems/my-threshold.yaml      # your own template
  - lda-2d-unequal-priors           # from the bank: see "deltak list"
  - pick: 1                         # each paper gets one of these
    from: [classify-point, prior-shift-direction]
