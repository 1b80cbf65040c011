apiVersion: v2
name: fleetline
description: Run one product as many customer instances, on many versions at once.
version: 0.1.0
appVersion: 0.1.0
