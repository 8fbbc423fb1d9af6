variable "name" { type = string }
variable "tags" { type = map(string) }

variable "grants" {
  type = map(object({
    service = string
    noun    = string
    verbs   = list(string)
    effect  = optional(string, "Allow")
  }))
}

data "aws_caller_identity" "current" {}
data "aws_region" "current" {}

locals {
  account = data.aws_caller_identity.current.account_id
  region  = data.aws_region.current.region
  root    = "arn:aws:iam::${local.account}:root"
  tags    = merge(var.tags, { Service = var.name })
}

module "role" {
  source = "../role"
  name   = var.name
  tags   = local.tags

  statements = [
    for sid, grant in var.grants : {
      sid       = title(sid)
      effect    = grant.effect
      actions   = formatlist("%s:%s%s", grant.service, grant.verbs, grant.noun)
      resources = ["arn:aws:${grant.service}:::${var.name}-${local.account}/*"]
    }
  ]
}

resource "aws_cloudwatch_log_group" "this" {
  for_each          = toset(["access", "errors"])
  name              = "/${var.name}/${each.key}"
  retention_in_days = 30
  tags              = local.tags
}

resource "aws_ecr_repository" "this" {
  name = var.name
  tags = local.tags
}

resource "aws_ecr_repository_policy" "this" {
  repository = aws_ecr_repository.this.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "Pull", Effect = "Allow", Principal = { AWS = local.root }, Action = ["ecr:BatchGetImage"] }]
  })
}

resource "aws_cloudwatch_event_rule" "pushed" {
  name          = "${var.name}-pushed"
  description   = "Images of ${var.name} in ${upper(local.region)}"
  event_pattern = jsonencode({ source = ["aws.ecr"], account = [local.account] })
  tags          = local.tags
}

resource "aws_ssm_parameter" "registry" {
  name           = "/${var.name}/registry"
  type           = "String"
  insecure_value = join(".", [local.account, "dkr", "ecr", local.region, "amazonaws.com"])
  tags           = local.tags
}

output "registry" {
  value = "${local.account}.dkr.ecr.${local.region}.amazonaws.com/${aws_ecr_repository.this.name}"
}
