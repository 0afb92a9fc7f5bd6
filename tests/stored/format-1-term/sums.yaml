id: sums
title: Sums
parameters: {a: {integers: [110, 190]}, b: {integers: [21, 89]}}
question: Let $a = << a >>$ and $b = << b >>$.
parts:
  - {ask: Find the sum., answer: a - b, points: 2}
  - {ask: Treble a., answer: 3*a, points: 2}
  - {ask: Say why., rubric: One point for each reason., points: 3}
