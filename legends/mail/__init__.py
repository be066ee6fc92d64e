"""Play by mail: messages to order text, receipts, the outbox and the week."""
