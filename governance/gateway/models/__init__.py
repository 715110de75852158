from governance.gateway.models.deployments import DataPolicy, Deployment, LocalModel
from governance.gateway.models.records import Circuit, Disclosure, ModelCall, Probe, Waiter

__all__ = [
    "Circuit",
    "DataPolicy",
    "Deployment",
    "Disclosure",
    "LocalModel",
    "ModelCall",
    "Probe",
    "Waiter",
]
