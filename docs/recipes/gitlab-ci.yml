plan:
  stage: build
  image:
    name: hashicorp/terraform:1.9
    entrypoint: ['']
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # One job plans and reviews, because tfplan holds secrets and must not become an artifact.
  before_script:
    - apk add --no-cache nodejs npm
    - git fetch --depth=1 origin "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - git show FETCH_HEAD:tools/plansift.tgz > base-plansift.tgz
    - |
      git show FETCH_HEAD:.plansift.json > base-rules.json || echo '{ "mute": [] }' > base-rules.json
    - npm install --global ./base-plansift.tgz
  script:
    - terraform init -input=false
    - terraform plan -input=false -out=tfplan > /dev/null
    - plansift review tfplan --rules base-rules.json --format html > review.html
    # Leave out wider:all to stop only on what is dangerous, and not on every new grant or open port.
    - plansift review tfplan --rules base-rules.json --fail-on wider:all,public-access,privilege-escalation,data-loss
  artifacts:
    when: always
    expose_as: Plan review
    paths: [review.html]
