# Students can change what runs here, so it must never be given a key, a seed or a secret.
sheet can be read (not a mark):
  image: python:3.12
  timeout: 10m
  script:
    - python -m pip install vendor/deltak-*.whl
    - deltak lint ./*answers.txt
