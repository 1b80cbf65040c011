"""A monitor outside Fleetline."""

from fleetline.contracts.stage import ReportHealth


async def report(fleet, instance, health):
    await fleet.do(ReportHealth(instance=instance, source="probe", health=health, reason="seen", ttl="P9D"))
