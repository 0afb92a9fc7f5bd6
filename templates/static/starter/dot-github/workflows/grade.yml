# For a private repository that only staff can read, since exam/private/ holds the keys.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Check that the repository is private
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$IS_PRIVATE" != true ]; then
            echo "Anyone can read this repository. Make it private, then generate a new exam."
            exit 1
          fi
      - name: Install deltak
        run: python -m pip install vendor/deltak-*.whl
      - name: Verify the quiz
        run: deltak verify quiz.yaml
      - name: Grade the submissions
        run: |
          if [ -d exam ] && [ -n "$(ls submissions)" ]; then
            deltak grade exam submissions --out results
          else
            echo "There is nothing to grade yet. Commit exam/, and sheets in submissions/."
          fi
      - name: Keep the marks, the feedback and junit.xml
        if: always()
        uses: actions/upload-artifact@v6
        with:
          name: results
          path: results/
          if-no-files-found: ignore
