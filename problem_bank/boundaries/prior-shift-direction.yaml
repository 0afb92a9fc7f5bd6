id: prior-shift-direction
title: How a change of priors moves the boundary
topics: [lda, boundary, priors]
difficulty: medium
parameters:
  mu_A: {vector: 2, integers: [-4, 4]}
  mu_B: {vector: 2, integers: [-4, 4]}
  Sigma: {covariance: 2, variances: [1, 4], correlated: false}
  prior: {priors: 2, denominators: [3, 4, 5, 8, 10], unequal: true}
derived:
  w: normal(A, B)
  shift: prior_term(A) - prior_term(B)
require:
  - zeros(w) = 0
model:
  covariance: Sigma
  classes:
    - {name: A, prior: "prior[1]", mean: mu_A}
    - {name: B, prior: "prior[2]", mean: mu_B}
question: |
  Two Gaussian classes have means $\mu_A$ and $\mu_B$ and a shared covariance $\Sigma$:
  $$\mu_A = << mu_A >>, \qquad \mu_B = << mu_B >>, \qquad \Sigma = << Sigma >>.$$
  At first the classes are equally likely. Then the priors change to $\pi_A = << pi_A >>$ and
  $\pi_B = << pi_B >>$.
solution: |
  With a shared covariance, the difference of the scores is
  $$\delta_A(x) - \delta_B(x) = w^\top \left(x - \frac{\mu_A + \mu_B}{2}\right) + \log\frac{\pi_A}{\pi_B},
  \qquad w = \Sigma^{-1}(\mu_A - \mu_B).$$
  The priors are not in $w$, so the boundary keeps its direction. They change only the constant,
  from $\log 1 = 0$ to $<< shift >> \approx << approx(shift) >>$.
parts:
  - ask: What happens to the decision boundary?
    options:
      towards-A: It moves parallel to itself, so that the region of class A shrinks.
      towards-B: It moves parallel to itself, so that the region of class B shrinks.
      turns: It turns about the midpoint of the two means.
      stays: It stays where it is.
    answer: if(shift = 0, "stays", if(shift > 0, "towards-B", "towards-A"))
    points: 1
    catches: [prior-sign, prior-omitted]
    hints:
      - Find where the priors appear in $\delta_A(x) - \delta_B(x)$.
      - Take a point on the old boundary. Which class wins it now?
    solution: |
      Class << if(shift > 0, A, B) >> has become more likely, so it now wins every point of the old
      boundary. Its region grows, and the region of class << if(shift > 0, B, A) >> shrinks.
  - ask: How far does it move? Give the perpendicular distance between the old and the new boundary.
    answer: abs(shift)/abs(w)
    points: 3
    catches: [covariance-not-inverted, covariance-ignored, prior-omitted]
    hints:
      - The two boundaries are $w^\top x + c = 0$ with the same $w$ and different constants.
      - Such lines are $|c_1 - c_2|/\lVert w \rVert$ apart, and $w = \Sigma^{-1}(\mu_A - \mu_B)$.
      - Here $$w = << w >>,$$ and the constant changes by $\log(\pi_A/\pi_B)$.
    solution: |
      The normal vector and its length are
      $$w = << Sigma^-1 >> << mu_A - mu_B >> = << w >>, \qquad \lVert w \rVert = << abs(w) >>.$$
      Two lines $w^\top x + c = 0$ are as far apart as their constants, over $\lVert w \rVert$:
      $$\frac{<< abs(shift) >>}{<< abs(w) >>} \approx << approx(abs(shift)/abs(w)) >>.$$
