- id: ambit
  name: ambit diff
  description: Check that ambit.lock.json matches the tools in the code.
  entry: ambit diff
  language: golang
  pass_filenames: false
  always_run: true
