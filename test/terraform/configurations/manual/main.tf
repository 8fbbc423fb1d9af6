resource "aws_iam_policy" "exports" {
  name = "exports"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::exports/*" }]
  })
}

resource "aws_iam_role" "reports" {
  name                = "reports"
  managed_policy_arns = [aws_iam_policy.exports.arn]
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_security_group" "database" {
  name = "database"

  ingress {
    protocol    = "tcp"
    from_port   = 5432
    to_port     = 5432
    cidr_blocks = ["10.20.0.0/16"]
  }
}

resource "aws_ssm_parameter" "database_url" {
  name           = "/reports/database-url"
  type           = "String"
  insecure_value = "postgres://reports:made-up-Pa55word@db-1.internal/orders"
}

resource "aws_db_instance" "orders" {
  identifier          = "orders"
  engine              = "postgres"
  instance_class      = "db.t4g.micro"
  allocated_storage   = 20
  username            = "owner"
  password            = "also-made-up-Pa55word"
  skip_final_snapshot = true
}
