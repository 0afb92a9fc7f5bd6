id: pair
title: A line and a choice
parameters: {mu_B: {vector: 2, integers: [1, 4]}}
model:
  covariance: [[2, 1], [1, 2]]
  classes: [{name: A, prior: 7/10, mean: [0, 0]}, {name: B, prior: 3/10, mean: mu_B}]
figures: {both: {show: [means, boundary]}}
question: The mean of B is $<< mu_B >>$.
solution: << figure("both") >>
parts:
  - {ask: Find the boundary., name: line, answer: "boundary(A, B)", points: 2}
  - {ask: Solve it., answer: line, form: solved for x2}
  - {ask: Who wins the origin?, options: [A, B], answer: B}
  - {ask: Why?, rubric: The priors., points: 2}
