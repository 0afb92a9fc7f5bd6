# For a private project that only staff can read, since exam/private/ holds the keys.
grade:
  image: python:3.12
  timeout: 30m
  script:
    - |
      if [ "$CI_PROJECT_VISIBILITY" != private ]; then
        echo "Students may be able to read this project. Make it private, then generate a new exam."
        exit 1
      fi
    - python -m pip install vendor/deltak-*.whl
    - deltak verify quiz.yaml
    - |
      if [ -d exam ] && [ -n "$(ls submissions)" ]; then
        deltak grade exam submissions --out results
      else
        echo "There is nothing to grade yet. Commit exam/, and sheets in submissions/."
      fi
  artifacts:
    when: always
    paths:
      - results/
    reports:
      junit: results/junit.xml
