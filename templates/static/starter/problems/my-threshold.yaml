# yaml-language-server: $schema=../schemas/template.json
# After each edit:  deltak preview problems/my-threshold.yaml
#                   deltak verify problems/my-threshold.yaml
id: my-threshold
title: Sorting fruit by weight
topics: [lda, boundary]
difficulty: easy
parameters:
  light: {integers: [10, 30]}
  gap: {integers: [3, 9]}
  variance: {choice: [4, 6, 8, 12]}
  prior: {priors: 2, denominators: [3, 4, 5], unequal: true}
model:
  covariance: variance
  classes:
    - {name: A, prior: "prior[1]", mean: light}
    - {name: B, prior: "prior[2]", mean: light + gap}
question: |
  The weight $x$ of a fruit, in grams, is normal with mean $<< mu_A >>$ in variety A and $<< mu_B >>$ in
  variety B, and with variance $<< variance >>$ in both. A share $<< pi_A >>$ of the crop is A.
parts:
  - ask: At what weight are the two varieties equally probable?
    answer: threshold(A, B)
    unit: [g, gram]
    points: 2
    catches: [prior-omitted, prior-sign]
    hints:
      - Set the two scores equal, and solve for $x$.
    solution: |
      << score_steps() >>
      << boundary_steps(A, B) >>
      << solve_steps(A, B, x) >>
    samples:
      - {answer: "<< (mu_A + mu_B)/2 >>", verdict: partial, mistake: prior-omitted}
