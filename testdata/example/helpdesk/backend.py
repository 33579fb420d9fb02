import imaplib
import os
import sqlite3

import stripe

MAX_REFUND_CENTS = 50_000


def find_order(order_id):
    with sqlite3.connect("orders.db") as db:
        row = db.execute("SELECT payment, cents FROM orders WHERE id = ?", (order_id,)).fetchone()
    return {"payment": row[0], "cents": row[1]}


def newest_mail(limit):
    with imaplib.IMAP4_SSL("mail.example.com") as inbox:
        inbox.login("support", os.environ["MAIL_PASSWORD"])
        inbox.select()
        numbers = inbox.search(None, "UNSEEN")[1][0].split()
        return [inbox.fetch(number, "(BODY[TEXT])")[1][0][1].decode() for number in numbers[-limit:]]


def refund(order_id, cents):
    if cents > MAX_REFUND_CENTS:
        raise ValueError("a person must make a refund of this size")
    payment = find_order(order_id)["payment"]
    return stripe.Refund.create(payment_intent=payment, amount=cents).id
