title: Stored
problems: [{template: pair.yaml, fixed: {mu_B: [3, 3]}}]
credit: {mistake: 1/4}
