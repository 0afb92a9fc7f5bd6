# Students can change what runs here, so it must never be given a key, a seed or a secret.
name: Sheet can be read (not a mark)
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install deltak
        run: python -m pip install vendor/deltak-*.whl
      - name: Show how the answers are read
        run: deltak lint ./*answers.txt
