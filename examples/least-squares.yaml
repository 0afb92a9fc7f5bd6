# A problem from outside discriminant analysis. It has no model: only numbers, a table and expressions.
id: least-squares
title: A least-squares line
topics: [regression]
difficulty: medium
variables: [x, y]
parameters:
  middle: {integers: [4, 8]}
  steps: {choice: [[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3], [-4, -2, 0, 2, 4], [-3, -1, 1, 1, 2], [-2, -2, 0, 1, 3]]}
  noise: {matrix: [5, 1], integers: [-2, 2], whole_means: true}
  level: {integers: [8, 15]}
  trend: {integers: [-2, 2], nonzero: true}
  ahead: {integers: [5, 8]}
derived:
  data: shifted(columns(steps, trend steps + noise), [middle, level])
  x_bar: row(mean(data), 1)
  y_bar: row(mean(data), 2)
  dx: shifted(column(data, 1), -x_bar)
  dy: shifted(column(data, 2), -y_bar)
  intercept: y_bar - slope x_bar
  x_new: middle + ahead
require:
  - slope != 0 and intercept != 0 and dy != slope dx
question: |
  Fit a straight line to these five observations by least squares, with $y$ as the response.
  << table(data, "$x$", "$y$") >>
solution: |
  The means are
  $$\bar{x} = \frac{<< sum(column(data, 1)) >>}{5} = << x_bar >>, \qquad \bar{y} = \frac{<< sum(column(data, 2)) >>}{5} = << y_bar >>.$$
  Subtract them from the observations, and multiply the deviations.
  << table(columns(dx, dy, diag(dx) dx, diag(dx) dy), "$x - \bar{x}$", "$y - \bar{y}$", "$(x - \bar{x})^2$", "$(x - \bar{x})(y - \bar{y})$") >>
parts:
  - ask: Find the slope of the line.
    name: slope
    answer: dot(dx, dy)/dot(dx, dx)
    points: 2
    hints:
      - Start by subtracting the mean from each $x$ and each $y$.
      - The slope is $\sum (x - \bar{x})(y - \bar{y}) / \sum (x - \bar{x})^2$.
    solution: |
      Add up the last two rows, and divide:
      $$b = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2} = << chain(show(dot(dx, dy)/dot(dx, dx)), slope) >>.$$
    samples:
      - {answer: '<< approx(slope) >>', verdict: correct}
      - {answer: '<< -slope >>', verdict: incorrect}
      - {answer: '1/0', verdict: unreadable}
  - ask: Write the equation of the line, solved for $y$.
    name: line
    answer: y = slope x + intercept
    form: solved for y
    points: 2
    hints:
      - The line passes through the point of the two means.
      - So its intercept is $\bar{y} - b\bar{x}$, with $b$ the slope.
    solution: |
      The line passes through $(\bar{x}, \bar{y})$, so its intercept is
      $$a = \bar{y} - b\bar{x} = << chain(show(y_bar - slope x_bar), intercept) >>.$$
    samples:
      - {answer: 'y = << y_bar >> + << slope >> (x - << x_bar >>)', verdict: correct}
      - {answer: 'y - << slope >> x = << intercept >>', verdict: partial}
  - ask: What value of $y$ does the line predict at $x = << x_new >>$?
    answer: at(solution(line, y), [x_new, 0])
    hints:
      - Use the line, not the table.
      - Put $x = << x_new >>$ into your equation.
    solution: |
      $$y = << chain(show(slope x_new + intercept), slope x_new + intercept) >>.$$
