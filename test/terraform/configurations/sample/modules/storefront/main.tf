variable "workers" {
  type = map(object({ prefix = string, verbs = list(string) }))
}

data "aws_caller_identity" "current" {}
data "aws_region" "current" {}

locals {
  account  = data.aws_caller_identity.current.account_id
  region   = data.aws_region.current.region
  bucket   = "storefront-${local.account}"
  registry = "${local.account}.dkr.ecr.${local.region}.amazonaws.com"
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/storefront/${local.region}/audit"
  retention_in_days = 365
}

resource "aws_ssm_parameter" "registry" {
  name           = "/storefront/registry"
  type           = "String"
  insecure_value = local.registry
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]
    principals {
      type        = "Service"
      identifiers = ["ecs-tasks.amazonaws.com"]
    }
  }
}

resource "aws_iam_role" "worker" {
  for_each           = var.workers
  name               = "storefront-${each.key}"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

data "aws_iam_policy_document" "objects" {
  for_each = var.workers

  statement {
    actions   = [for verb in each.value.verbs : "s3:${verb}Object"]
    resources = ["arn:aws:s3:::${local.bucket}/${each.value.prefix}/*"]
  }
}

resource "aws_iam_role_policy" "objects" {
  for_each = var.workers
  name     = "objects"
  role     = aws_iam_role.worker[each.key].name
  policy   = data.aws_iam_policy_document.objects[each.key].json
}

output "registry" {
  value = local.registry
}
