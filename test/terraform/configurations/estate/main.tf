variable "services" { type = number }
variable "release" { type = string }

resource "aws_cloudwatch_event_bus" "hub" {
  name = "hub"
  tags = { Release = var.release }
}

locals {
  services = {
    for index in range(var.services) : format("svc%03d", index) => {
      # The second release widens one service in ten.
      verbs = concat(["Get", "Put"], var.release != "1" && index % 10 == 3 ? ["Delete"] : [])
    }
  }
}

module "service" {
  source     = "./modules/service"
  for_each   = local.services
  depends_on = [aws_cloudwatch_event_bus.hub]

  name   = each.key
  grants = { objects = { service = "s3", verbs = each.value.verbs, noun = "Object" } }
  tags   = { Owner = "team-${each.key}" }
}

output "registries" {
  value = { for name, service in module.service : name => service.registry }
}
