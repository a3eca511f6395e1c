"""The Python counterpart of people.ts. A skill imports it as `_shared.people`."""

from dataclasses import dataclass

from skillyard import Context

# A full name, one word of it, a Chinese name or an email address.
EMPLOYEES = """
    SELECT id, name, email FROM employees
    WHERE lower($1) IN (lower(name), lower(email), local_name)
      OR lower($1) = ANY (string_to_array(lower(name), ' '))
    ORDER BY name LIMIT 10
"""


@dataclass(frozen=True)
class Employee:
    id: int
    name: str


def find_employee(context: Context, who: str) -> Employee:
    """It names no connection, so it uses the one database that the calling skill has."""
    rows = context.sql(query=EMPLOYEES, values=[" ".join(who.split())]).rows
    if not rows:
        context.fail(f'No employee matches "{who}". Ask the user for the full name or the email address.')
    if len(rows) > 1:
        choices = ", ".join(f"{row.name} ({row.email})" for row in rows)
        context.fail(f'"{who}" could be {choices}. Ask the user which one.')
    return Employee(rows[0].id, rows[0].name)
