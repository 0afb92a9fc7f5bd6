title: Week 5
problems: [sums.yaml]
