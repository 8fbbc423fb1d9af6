resource "aws_cloudwatch_event_bus" "orders" {
  name = "orders"
  tags = { CostCentre = "retail-2" }
}

module "storefront" {
  source     = "./modules/storefront"
  depends_on = [aws_cloudwatch_event_bus.orders]

  workers = {
    checkout = { prefix = "receipts", verbs = ["Get", "Put"] }
    invoices = { prefix = "invoices", verbs = ["Get", "Put"] }
    search   = { prefix = "catalogue", verbs = ["Get", "Delete"] }
    shipping = { prefix = "labels", verbs = ["Get"] }
  }
}

output "registry" {
  value = module.storefront.registry
}
