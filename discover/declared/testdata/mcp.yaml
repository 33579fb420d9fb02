# The same list as mcp.json.
text: &text {type: string}
tools:
  - inputSchema:
      required: [order]
      properties:
        reason: {<<: *text, enum: [late, broken]}
        order: {<<: *text, description: The order.}
      type: object
    description: >-
      Refunds an order
      to the café's card.
    name: refund
