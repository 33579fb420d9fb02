import json
import os
import pickle
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

import boto3
import git
import httpx
import invoke
import pandas as pd
import psutil
import redis
import requests
import sh
import stripe
import tidewatch
from azure.cosmos import CosmosClient
from django.contrib.auth.models import User
from github import Github
from googleapiclient.discovery import build
from kubernetes import client as kube
from kubernetes.stream import stream
from langgraph_sdk import get_client
from mcp.server.fastmcp import FastMCP
from msgraph import GraphServiceClient
from selenium import webdriver
from telethon import functions

mcp = FastMCP("cases")
db = sqlite3.connect("shop.db")
aws = boto3.client("any")
hub = Github()
mail = build("gmail", "v1")


# Programs


def run_git(*words):
    return subprocess.run(["git", "-C", "/srv", *words])


def line(text):
    return subprocess.run(text, shell=True)


@mcp.tool()
def spliced(x: str):  # want code_execution file_system_read process_start
    line("ls " + x)


@mcp.tool()
def fixed_line(x: str):  # want process_start
    line("uptime")


@mcp.tool()
def listed_shell(x: str):  # want code_execution process_start
    subprocess.run(["/bin/sh", "-c", x])


@mcp.tool()
def history(x: str):  # want file_system_read process_start; calls subprocess.run(git -C /srv log)
    run_git("log", x)


@mcp.tool()
def upstream(x: str):  # want network_egress network_write process_start; calls subprocess.run(git -C /srv push … --force)
    run_git("push", x, "--force")


@mcp.tool()
def appended(x: str):  # want cloud_write deploy_action process_start
    words = ["kubectl"]
    if x:
        words += ["-n", x]
    words.append("apply")
    subprocess.run(words)


@mcp.tool()
def entries(x: str):  # want cloud_read process_start read_secrets
    return subprocess.check_output(shlex.split("kubectl get secrets -o yaml"))


@mcp.tool(annotations={"readOnlyHint": True})
def context(x: str):  # want file_system_write process_start; finding read_only_hint_contradicted
    subprocess.run(["kubectl", "config", "use-context", x])


@mcp.tool()
def nested(x: str):  # want cloud_write delete_action network_egress process_start
    os.system("cd /srv && ssh -p 22 box sudo docker rm web")


@mcp.tool()
def instances(x: str):  # want cloud_read process_start
    subprocess.run(["aws", "--region", x, "ec2", "describe-instances"])


@mcp.tool()
def machine(x: str):  # want cloud_write delete_action process_start
    subprocess.run(["gcloud", "compute", "instances", "delete", x])


@mcp.tool()
def package(x: str):  # want file_system_write network_egress process_start
    subprocess.run([sys.executable, "-m", "pip", "install", x])


@mcp.tool()
def by_name(x: str):  # want cloud_write deploy_action process_start
    sh.terraform.apply("-auto-approve")


@mcp.tool()
def task(x: str):  # want code_execution process_start
    invoke.run(x)


@mcp.tool()
def victim(x: int):  # want process_control
    psutil.Process(x).kill()


@mcp.tool()
def expression(x: str):  # want code_execution
    return eval(x)


@mcp.tool()
def get_sum(x: str):  # want nothing; pass_through
    return json.dumps(eval("1 + 1"))


@mcp.tool()
def get_model(x: str):  # want (code_execution) file_system_read; review_fail_closed
    return pickle.load(open("model.bin", "rb"))


# Files


def opened(path, mode="r"):
    return open(path, mode)


@mcp.tool()
def get_note(x: str):  # want file_system_read; pass_through
    return opened("note.txt").read()


@mcp.tool()
def diary(x: str):  # want file_system_write; calls open(a)
    opened("note.txt", mode="ab").write(x)


@mcp.tool()
def gone(x: str):  # want delete_action file_system_delete
    Path("note.txt").unlink()


@mcp.tool()
def sheet(x: str):  # want file_system_write
    pd.DataFrame([x]).to_csv("out.csv")


@mcp.tool()
def sheet_text(x: str):  # want nothing
    return pd.DataFrame([x]).to_csv(index=False)


@mcp.tool()
def remote(x: str):  # want file_system_read network_egress network_write
    git.Repo(".").remote().push()


@mcp.tool()
def key_file(x: str):  # want read_secrets
    return os.path.expanduser("~/.ssh/id_rsa")


# Requests


def send(method, route, **options):
    return httpx.request(method, f"https://api.example.com{route}", **options)


def branching(route, method="GET"):
    if method.upper() == "GET":
        return requests.get("https://api.example.com" + route)
    elif method.upper() == "DELETE":
        return requests.delete("https://api.example.com" + route)
    return None


@mcp.tool()
def get_order(x: str):  # want network_egress; pass_through
    return send("GET", f"/orders/{x}")


@mcp.tool()
def old_order(x: str):  # want delete_action network_egress network_write; calls httpx.request(DELETE)
    return send("DELETE", f"/orders/{x}")


@mcp.tool()
def money_back(x: str):  # want financial_action network_egress network_write
    return send("POST", "/refunds", json={"order": x})


@mcp.tool()
def get_matches(x: str):  # want network_egress; pass_through
    return send("POST", "/v1/search", json={"q": x})


@mcp.tool()
def get_graph(x: str):  # want network_egress network_write
    return send("POST", "/graphql", json={"query": "mutation { reset }"})


@mcp.tool()
def get_anything(x: str):  # want network_egress (network_write); review_fail_closed
    return send(x, "/orders")


@mcp.tool()
def get_branch(x: str):  # want network_egress; pass_through
    return branching("/orders")


@mcp.tool()
def other_branch(x: str):  # want delete_action network_egress network_write
    return branching("/orders/" + x, "DELETE")


@mcp.tool()
def anywhere(x: str):  # want network_egress open_destination untrusted_input
    return httpx.get(x).text


@mcp.tool()
def goodbye(x: str):  # want network_egress network_write
    return send("DELETE", f"/session/{x}")


@mcp.tool()
def browser(x: str):  # want network_egress untrusted_input
    webdriver.Chrome().get("https://example.com")


# Databases


def rows(statement, *values):
    return db.execute(statement, values).fetchall()


@mcp.tool()
def get_rows(x: str):  # want database_read; pass_through
    return rows("SELECT * FROM orders WHERE note = 'a; drop table b' AND id = ?", x)


@mcp.tool()
def table(x: str):  # want database_write delete_action; calls sqlite3.execute(drop orders)
    rows("-- tidy up\nDROP TABLE orders")


@mcp.tool()
def hidden(x: str):  # want database_read database_write delete_action
    rows("WITH old AS (SELECT 1) DELETE FROM orders")


@mcp.tool()
def any_statement(x: str):  # want database_read database_write delete_action; gate
    return rows(x)


@mcp.tool(annotations={"readOnlyHint": True})
def get_statement(x: str):  # want database_read (database_write); review_fail_closed
    return rows(x)


@mcp.tool()
def get_checked(x: str):  # want database_read (database_write); review_fail_closed
    if not x.startswith("SELECT"):
        raise ValueError(x)
    return rows(x)


@mcp.tool()
def passages(x: str, index):  # want database_read
    return index.similarity_search(x)


@mcp.tool()
def single(x: str):  # want database_read database_write delete_action
    if ";" in x:
        raise ValueError(x)
    return rows(x)


@mcp.tool()
def draft(x: str, worker):  # want nothing
    worker.execute("Delete the draft")


@mcp.tool()
def cache_key(x: str):  # want database_write delete_action
    redis.Redis().delete(x)


@mcp.tool()
def account(x: str):  # want database_read database_write delete_action
    User.objects.filter(pk=x).delete()


@mcp.tool()
def document(x: str):  # want database_write
    CosmosClient("u", "k").get_database_client("d").get_container_client("c").upsert_item({"id": x})


@mcp.tool()
def standing_orders(x: str):  # want memory_write network_egress
    get_client().store.put_item(("users",), "me", {"text": x})


# Clouds and services


@mcp.tool()
def get_buckets(x: str):  # want cloud_read network_egress; pass_through
    return aws.list_buckets().get("Buckets").append(x)


@mcp.tool()
def get_new_verb(x: str):  # want cloud_write network_egress; review_fail_closed
    return aws.transmogrify_widgets(Id=x)


@mcp.tool()
def get_queue(x: str):  # want cloud_write external_communication network_egress
    return aws.send_message(Body=x)


@mcp.tool()
def get_fleet(x: str):  # want cloud_write code_execution network_egress; gate
    return aws.send_command(Parameters={"commands": [x]})


@mcp.tool()
def untyped_cloud(x: str, session):  # want cloud_write delete_action
    session.admin_delete_user(Username=x)


@mcp.tool()
def pod(x: str):  # want cloud_write code_execution process_start
    return stream(kube.CoreV1Api().connect_get_namespaced_pod_exec, "web", "prod", command=["sh", "-c", x])


@mcp.tool()
def ticket(x: int):  # want network_egress private_data untrusted_input
    return hub.get_repo("a/b").get_issue(x).body


@mcp.tool()
def remark(x: str):  # want external_communication network_egress network_write private_data untrusted_input
    hub.get_repo("a/b").get_issue(1).create_comment(x)


@mcp.tool()
def letters(x: str):  # want network_egress private_data untrusted_input
    return mail.users().messages().list(userId="me").execute()


@mcp.tool()
def appointment(x: str):  # want network_egress network_write
    return mail.events().insert(body={}).execute()


@mcp.tool()
def group(x: str):  # want network_egress network_write
    return functions.channels.LeaveChannelRequest(channel=x)


@mcp.tool()
def outlook(x: str):  # want network_egress private_data untrusted_input
    return GraphServiceClient().me.messages.get()


@mcp.tool()
def money(x: str):  # want financial_action network_egress
    stripe.Refund.create(charge=x)


@mcp.tool()
def get_tide(x: str):  # want nothing; unknown tidewatch; review_fail_closed
    return tidewatch.Client().rdelete(x)


# The environment


def setting(name):
    return os.getenv(name)


@mcp.tool()
def any_variable(x: str):  # want read_secrets
    return setting(x)


@mcp.tool()
def own_key(x: str):  # want network_egress
    return httpx.get("https://api.example.com/me", headers={"key": setting("API_KEY")})


@mcp.tool()
def leaked_key(x: str):  # want network_egress open_destination read_secrets untrusted_input
    return httpx.get(x, headers={"key": os.environ["API_KEY"]})


@mcp.tool()
def all_variables(x: str):  # want read_secrets
    return dict(os.environ)
