# Copy into .gitlab-ci.yml, and set VPFX_LINT_REPOSITORY to vpfx-lint's git URL.
vpfx-lint:
  image: debian:12
  variables:
    VPFX_LINT_REF: main
  cache:
    key: vpfx-lint-$VPFX_LINT_REF
    paths: [.vpfx-lint]
    when: always
  script:
    - command -v git >/dev/null || (apt-get update -qq && apt-get install -qq -y git ca-certificates)
    - test -d .vpfx-lint || git clone --depth 1 --branch "$VPFX_LINT_REF" "$VPFX_LINT_REPOSITORY" .vpfx-lint
    - .vpfx-lint/scripts/run --format gitlab --output code-quality.json || test $? -eq 1
    - .vpfx-lint/scripts/run
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
