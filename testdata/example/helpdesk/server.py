from mcp.server.fastmcp import FastMCP

from helpdesk import backend

mcp = FastMCP("helpdesk")


@mcp.tool()
def get_order(order_id: str) -> dict:
    """Look up one order."""
    return backend.find_order(order_id)


@mcp.tool()
def read_inbox(limit: int = 10) -> list[str]:
    """Read the newest emails from customers."""
    return backend.newest_mail(limit)


@mcp.tool()
def refund_order(order_id: str, cents: int) -> str:
    """Refund an order to the card that paid for it."""
    return backend.refund(order_id, cents)
