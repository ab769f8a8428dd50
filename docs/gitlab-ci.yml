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
    # The cache keeps the build. Fetching each time keeps the source up to date.
    - git init -q .vpfx-lint
    - git -C .vpfx-lint fetch -q --depth 1 "$VPFX_LINT_REPOSITORY" "$VPFX_LINT_REF"
    - git -C .vpfx-lint checkout -q --force FETCH_HEAD
    - .vpfx-lint/scripts/run --format gitlab --output code-quality.json || test $? -eq 1
    - .vpfx-lint/scripts/run
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
