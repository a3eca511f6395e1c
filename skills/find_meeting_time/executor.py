from datetime import datetime, timedelta, timezone
from functools import reduce
from typing import Any

from _shared.people import find_employee
from skill_framework import BaseSkill, skill_method
from spans import Span, common, without

QUARTER_HOUR = 15 * 60
MAX_SLOTS = 5

# The database knows every time zone's rules, which a bare Python may not.
WORKING_HOURS = """
    SELECT e.id, to_char(day + time '09:00', 'YYYY-MM-DD HH24:MI') AS opens_locally,
      extract(epoch FROM (day + time '09:00') AT TIME ZONE e.time_zone)::float8 AS opens,
      extract(epoch FROM (day + time '18:00') AT TIME ZONE e.time_zone)::float8 AS closes
    FROM employees e, (SELECT coalesce($2::date, current_date) + n AS day FROM generate_series(0, $3::int - 1) n) d
    WHERE e.id = ANY ($1::int[]) AND extract(isodow FROM day) <= 5
"""

# The past counts as taken.
TAKEN = """
    SELECT 0 AS starts, ceil(extract(epoch FROM now()))::float8 AS ends
    UNION
    SELECT floor(extract(epoch FROM starts_at))::float8, ceil(extract(epoch FROM ends_at))::float8
    FROM calendar_events
    WHERE employee_id = ANY ($1::int[]) AND ends_at > to_timestamp($2) AND starts_at < to_timestamp($3)
"""


def in_utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%dT%H:%M:%SZ}"


def local_time(days: list[Any], seconds: int) -> str:
    day = next(day for day in days if day.opens <= seconds < day.closes)
    return f"{datetime.fromisoformat(day.opens_locally) + timedelta(seconds=seconds - day.opens):%a %Y-%m-%d %H:%M}"


class FindMeetingTime(BaseSkill):
    name = "find_meeting_time"

    @skill_method
    def execute(self, attendees: list[str], minutes: int, days: int, first_day: str | None = None) -> dict[str, Any]:
        people = list(dict.fromkeys(find_employee(self.ctx, who) for who in attendees))
        ids = [person.id for person in people]
        rows = self.rows(WORKING_HOURS, ids, first_day, days)
        hours = {person: [row for row in rows if row.id == person.id] for person in people}

        free = reduce(common, ([Span(day.opens, day.closes) for day in own] for own in hours.values()))
        if free:
            taken = self.rows(TAKEN, ids, min(free).start, max(free).end)
            free = without(free, (Span(row.starts, row.ends) for row in taken))
        rounded = (Span(start + -start % QUARTER_HOUR, end) for start, end in sorted(free))
        slots = [span for span in rounded if span.end - span.start >= minutes * 60]
        self.ctx.log_event("searched", people=len(people), slots=len(slots))
        if not slots:
            return {
                "success": False,
                "error": f"They share no {minutes} free minutes on those days. Try later days, or a shorter meeting.",
            }
        return {
            "attendees": [person.name for person in people],
            "slots": [
                {
                    "starts_at": in_utc(start),
                    "free_until": in_utc(end),
                    "local_times": [local_time(hours[person], start) for person in people],
                }
                for start, end in slots[:MAX_SLOTS]
            ],
        }

    def rows(self, query: str, *values: object) -> list[Any]:
        answer = self.ctx.sql(query=query, values=values)
        if answer.truncated:
            self.ctx.fail("Their calendars hold too much to read at once. Ask for fewer days.")
        return list(answer.rows)
