openapi: 3.1.0
paths:
  /orders/{order}/refund:
    $ref: "#/components/pathItems/Refund"
components:
  pathItems:
    Refund:
      post:
        operationId: refund
        description: Refunds an order to the café's card.
        parameters:
          - $ref: "#/components/parameters/Order"
        requestBody:
          $ref: "#/components/requestBodies/Refund"
  parameters:
    Order: {name: order, in: path, required: true, description: The order., schema: {type: string}}
  requestBodies:
    Refund:
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Refund"}
  schemas:
    Refund:
      allOf:
        - $ref: "#/components/schemas/Refund"
        - properties:
            reason: {$ref: "#/components/schemas/Reason"}
    Reason: {type: string, enum: [late, broken]}
