asyncapi: 3.0.0
info:
  title: Fleetline
  version: 0.1.0
  description: 'Commands, queries and work requests are NATS requests with a JSON body. A command may also be plainly
    published or, where it has a queue subject, left in JetStream: its outcome is then an event. Events are CloudEvents,
    in the stream FLEETLINE_EVENTS.'
defaultContentType: application/json
channels:
  policy.CountAttention.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/AttentionCounts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CountAttention:
    address: fleetline.query.policy.CountAttention
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CountAttention'
  policy.CheckCommands.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Verdicts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CheckCommands:
    address: fleetline.query.policy.CheckCommands
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckCommands'
  policy.DeleteRelease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.DeleteRelease:
    address: fleetline.cmd.policy.DeleteRelease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeleteRelease'
  policy.DeleteRelease.queue:
    address: fleetline.queue.policy.DeleteRelease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeleteRelease'
  policy.DeleteProduct.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/DeletedProduct'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.DeleteProduct:
    address: fleetline.cmd.policy.DeleteProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeleteProduct'
  policy.DeleteProduct.queue:
    address: fleetline.queue.policy.DeleteProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeleteProduct'
  policy.GetForecast.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Forecast'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetForecast:
    address: fleetline.query.policy.GetForecast
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetForecast'
  policy.GetUpgradeGraph.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/UpgradeGraph'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetUpgradeGraph:
    address: fleetline.query.policy.GetUpgradeGraph
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetUpgradeGraph'
  policy.GetCalendar.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Calendar'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetCalendar:
    address: fleetline.query.policy.GetCalendar
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetCalendar'
  policy.SetFreeze.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SetFreeze:
    address: fleetline.cmd.policy.SetFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetFreeze'
  policy.SetFreeze.queue:
    address: fleetline.queue.policy.SetFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetFreeze'
  policy.LiftFreeze.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.LiftFreeze:
    address: fleetline.cmd.policy.LiftFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/LiftFreeze'
  policy.LiftFreeze.queue:
    address: fleetline.queue.policy.LiftFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/LiftFreeze'
  policy.ListFreezes.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListFreezes:
    address: fleetline.query.policy.ListFreezes
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListFreezes'
  policy.CountHealth.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/HealthCounts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CountHealth:
    address: fleetline.query.policy.CountHealth
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CountHealth'
  policy.RepairDrift.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RepairDrift:
    address: fleetline.cmd.policy.RepairDrift
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RepairDrift'
  policy.RepairDrift.queue:
    address: fleetline.queue.policy.RepairDrift
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RepairDrift'
  policy.GetInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetInstance:
    address: fleetline.query.policy.GetInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetInstance'
  policy.ListInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstancePage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListInstances:
    address: fleetline.query.policy.ListInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListInstances'
  policy.CountInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceCounts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CountInstances:
    address: fleetline.query.policy.CountInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CountInstances'
  policy.PreviewWindow.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/WindowPreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PreviewWindow:
    address: fleetline.query.policy.PreviewWindow
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewWindow'
  policy.OnboardInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.OnboardInstance:
    address: fleetline.cmd.policy.OnboardInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OnboardInstance'
  policy.OnboardInstance.queue:
    address: fleetline.queue.policy.OnboardInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OnboardInstance'
  policy.UpdateInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.UpdateInstance:
    address: fleetline.cmd.policy.UpdateInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstance'
  policy.UpdateInstance.queue:
    address: fleetline.queue.policy.UpdateInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstance'
  policy.PatchInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PatchInstance:
    address: fleetline.cmd.policy.PatchInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchInstance'
  policy.PatchInstance.queue:
    address: fleetline.queue.policy.PatchInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchInstance'
  policy.UpdateInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Selected'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.UpdateInstances:
    address: fleetline.cmd.policy.UpdateInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstances'
  policy.UpdateInstances.queue:
    address: fleetline.queue.policy.UpdateInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstances'
  policy.MoveToHelmReleases.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.MoveToHelmReleases:
    address: fleetline.cmd.policy.MoveToHelmReleases
    messages:
      request:
        payload:
          $ref: '#/components/schemas/MoveToHelmReleases'
  policy.MoveToHelmReleases.queue:
    address: fleetline.queue.policy.MoveToHelmReleases
    messages:
      request:
        payload:
          $ref: '#/components/schemas/MoveToHelmReleases'
  policy.RemoveInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RemoveInstance:
    address: fleetline.cmd.policy.RemoveInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveInstance'
  policy.RemoveInstance.queue:
    address: fleetline.queue.policy.RemoveInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveInstance'
  policy.PatchPlacement.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PatchPlacement:
    address: fleetline.cmd.policy.PatchPlacement
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchPlacement'
  policy.PatchPlacement.queue:
    address: fleetline.queue.policy.PatchPlacement
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchPlacement'
  policy.ConfigureProduct.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Product'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ConfigureProduct:
    address: fleetline.cmd.policy.ConfigureProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureProduct'
  policy.ConfigureProduct.queue:
    address: fleetline.queue.policy.ConfigureProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureProduct'
  policy.PatchProduct.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Product'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PatchProduct:
    address: fleetline.cmd.policy.PatchProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchProduct'
  policy.PatchProduct.queue:
    address: fleetline.queue.policy.PatchProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchProduct'
  policy.SetSupportedVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ListUpdate'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SetSupportedVersions:
    address: fleetline.cmd.policy.SetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetSupportedVersions'
  policy.SetSupportedVersions.queue:
    address: fleetline.queue.policy.SetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetSupportedVersions'
  policy.ScheduleRemoval.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SupportedVersions'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ScheduleRemoval:
    address: fleetline.cmd.policy.ScheduleRemoval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ScheduleRemoval'
  policy.ScheduleRemoval.queue:
    address: fleetline.queue.policy.ScheduleRemoval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ScheduleRemoval'
  policy.ListProducts.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Product_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListProducts:
    address: fleetline.query.policy.ListProducts
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProducts'
  policy.GetSupportedVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SupportedVersions'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetSupportedVersions:
    address: fleetline.query.policy.GetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetSupportedVersions'
  policy.DeployProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfileRollout'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.DeployProfile:
    address: fleetline.cmd.policy.DeployProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployProfile'
  policy.DeployProfile.queue:
    address: fleetline.queue.policy.DeployProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployProfile'
  policy.PreviewProfileRollout.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfileRollout'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PreviewProfileRollout:
    address: fleetline.query.policy.PreviewProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewProfileRollout'
  policy.AdvanceProfileRollout.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfileRollout'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.AdvanceProfileRollout:
    address: fleetline.cmd.policy.AdvanceProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdvanceProfileRollout'
  policy.AdvanceProfileRollout.queue:
    address: fleetline.queue.policy.AdvanceProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdvanceProfileRollout'
  policy.StopProfileRollout.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfileRollout'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.StopProfileRollout:
    address: fleetline.cmd.policy.StopProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StopProfileRollout'
  policy.StopProfileRollout.queue:
    address: fleetline.queue.policy.StopProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StopProfileRollout'
  policy.GetProfileRollout.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfileRollout'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetProfileRollout:
    address: fleetline.query.policy.GetProfileRollout
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetProfileRollout'
  policy.ListProfileRolloutInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_WaveMember_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListProfileRolloutInstances:
    address: fleetline.query.policy.ListProfileRolloutInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProfileRolloutInstances'
  policy.PauseVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PauseVersion:
    address: fleetline.cmd.policy.PauseVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseVersion'
  policy.PauseVersion.queue:
    address: fleetline.queue.policy.PauseVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseVersion'
  policy.ResumeVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ResumeVersion:
    address: fleetline.cmd.policy.ResumeVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeVersion'
  policy.ResumeVersion.queue:
    address: fleetline.queue.policy.ResumeVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeVersion'
  policy.GetRollouts.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetRollouts:
    address: fleetline.query.policy.GetRollouts
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetRollouts'
  policy.StartTrial.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trial'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.StartTrial:
    address: fleetline.cmd.policy.StartTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StartTrial'
  policy.StartTrial.queue:
    address: fleetline.queue.policy.StartTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StartTrial'
  policy.AdvanceTrial.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trial'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.AdvanceTrial:
    address: fleetline.cmd.policy.AdvanceTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdvanceTrial'
  policy.AdvanceTrial.queue:
    address: fleetline.queue.policy.AdvanceTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdvanceTrial'
  policy.PromoteTrial.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trial'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PromoteTrial:
    address: fleetline.cmd.policy.PromoteTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PromoteTrial'
  policy.PromoteTrial.queue:
    address: fleetline.queue.policy.PromoteTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PromoteTrial'
  policy.StopTrial.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trial'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.StopTrial:
    address: fleetline.cmd.policy.StopTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StopTrial'
  policy.StopTrial.queue:
    address: fleetline.queue.policy.StopTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/StopTrial'
  policy.GetTrial.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trial'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetTrial:
    address: fleetline.query.policy.GetTrial
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetTrial'
  policy.ListTrials.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Trial_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListTrials:
    address: fleetline.query.policy.ListTrials
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListTrials'
  policy.ListTrialInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_WaveMember_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListTrialInstances:
    address: fleetline.query.policy.ListTrialInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListTrialInstances'
  policy.PreviewPromotion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Promotion'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PreviewPromotion:
    address: fleetline.query.policy.PreviewPromotion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewPromotion'
  policy.RequestUpgrade.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RequestUpgrade:
    address: fleetline.cmd.policy.RequestUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RequestUpgrade'
  policy.RequestUpgrade.queue:
    address: fleetline.queue.policy.RequestUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RequestUpgrade'
  policy.CancelUpgrade.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CancelUpgrade:
    address: fleetline.cmd.policy.CancelUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CancelUpgrade'
  policy.CancelUpgrade.queue:
    address: fleetline.queue.policy.CancelUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CancelUpgrade'
  policy.WithdrawVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/WithdrawalOutcome'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.WithdrawVersion:
    address: fleetline.cmd.policy.WithdrawVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/WithdrawVersion'
  policy.WithdrawVersion.queue:
    address: fleetline.queue.policy.WithdrawVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/WithdrawVersion'
  policy.ListWithdrawals.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Withdrawals'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListWithdrawals:
    address: fleetline.query.policy.ListWithdrawals
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListWithdrawals'
  policy.ListAffectedInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/AffectedInstances'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListAffectedInstances:
    address: fleetline.query.policy.ListAffectedInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListAffectedInstances'
  policy.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ReadEvents:
    address: fleetline.query.policy.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  policy.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SearchEvents:
    address: fleetline.query.policy.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  policy.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CatchUp:
    address: fleetline.query.policy.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  policy.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetStatus:
    address: fleetline.query.policy.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  policy.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.Resume:
    address: fleetline.cmd.policy.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  policy.Resume.queue:
    address: fleetline.queue.policy.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  policy.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListParked:
    address: fleetline.query.policy.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  policy.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ReplayParked:
    address: fleetline.cmd.policy.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  policy.ReplayParked.queue:
    address: fleetline.queue.policy.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  policy.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.DiscardParked:
    address: fleetline.cmd.policy.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  policy.DiscardParked.queue:
    address: fleetline.queue.policy.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  policy.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetKeys:
    address: fleetline.query.policy.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  policy.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RotateKey:
    address: fleetline.cmd.policy.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  policy.RotateKey.queue:
    address: fleetline.queue.policy.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  policy.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.FindMarks:
    address: fleetline.query.policy.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  policy.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ReadMarks:
    address: fleetline.query.policy.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  config.GetChartValues.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ChartValues'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetChartValues:
    address: fleetline.query.config.GetChartValues
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetChartValues'
  config.SetEditablePaths.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/EditablePaths'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.SetEditablePaths:
    address: fleetline.cmd.config.SetEditablePaths
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetEditablePaths'
  config.SetEditablePaths.queue:
    address: fleetline.queue.config.SetEditablePaths
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetEditablePaths'
  config.GetEditablePaths.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/EditablePaths'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetEditablePaths:
    address: fleetline.query.config.GetEditablePaths
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetEditablePaths'
  config.SaveProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SavedProfile'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.SaveProfile:
    address: fleetline.cmd.config.SaveProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SaveProfile'
  config.PlanValues.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ValuesPlan'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PlanValues:
    address: fleetline.cmd.config.PlanValues
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PlanValues'
  config.PlanProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfilePlan'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PlanProfile:
    address: fleetline.cmd.config.PlanProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PlanProfile'
  config.GetOwnValues.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/OwnValues'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetOwnValues:
    address: fleetline.query.config.GetOwnValues
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetOwnValues'
  config.InstallWhenReady.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.InstallWhenReady:
    address: fleetline.cmd.config.InstallWhenReady
    messages:
      request:
        payload:
          $ref: '#/components/schemas/InstallWhenReady'
  config.InstallWhenReady.queue:
    address: fleetline.queue.config.InstallWhenReady
    messages:
      request:
        payload:
          $ref: '#/components/schemas/InstallWhenReady'
  config.DeployVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DeployVersion:
    address: fleetline.cmd.config.DeployVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployVersion'
  config.DeployVersion.queue:
    address: fleetline.queue.config.DeployVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployVersion'
  config.FetchBundle.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Bundle'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FetchBundle:
    address: fleetline.work.config.FetchBundle
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchBundle'
  config.FetchBundle.target:
    address: fleetline.work.config.FetchBundle.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchBundle'
    parameters:
      target:
        description: The request's `target`.
  config.FetchDraft.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Draft'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FetchDraft:
    address: fleetline.work.config.FetchDraft
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchDraft'
  config.FetchDraft.target:
    address: fleetline.work.config.FetchDraft.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchDraft'
    parameters:
      target:
        description: The request's `target`.
  config.AdoptHelmValues.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.AdoptHelmValues:
    address: fleetline.work.config.AdoptHelmValues
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdoptHelmValues'
  config.AdoptHelmValues.target:
    address: fleetline.work.config.AdoptHelmValues.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AdoptHelmValues'
    parameters:
      target:
        description: The request's `target`.
  config.GetConfigForm.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Form'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetConfigForm:
    address: fleetline.query.config.GetConfigForm
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetConfigForm'
  config.PreviewConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ConfigPreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PreviewConfig:
    address: fleetline.query.config.PreviewConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewConfig'
  config.RevealConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Config'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RevealConfig:
    address: fleetline.cmd.config.RevealConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevealConfig'
  config.GetConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Config'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetConfig:
    address: fleetline.query.config.GetConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetConfig'
  config.GetValueChanges.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ValueChanges'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetValueChanges:
    address: fleetline.query.config.GetValueChanges
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetValueChanges'
  config.ListVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_AppVersion_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListVersions:
    address: fleetline.query.config.ListVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListVersions'
  config.ListConfigHistory.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_HistoryEntry_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListConfigHistory:
    address: fleetline.query.config.ListConfigHistory
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListConfigHistory'
  config.DiffConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Diff'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DiffConfig:
    address: fleetline.query.config.DiffConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiffConfig'
  config.PrepareVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PrepareVersion:
    address: fleetline.cmd.config.PrepareVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PrepareVersion'
  config.PrepareVersion.queue:
    address: fleetline.queue.config.PrepareVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PrepareVersion'
  config.RestoreConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RestoreConfig:
    address: fleetline.cmd.config.RestoreConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreConfig'
  config.RestoreConfig.queue:
    address: fleetline.queue.config.RestoreConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreConfig'
  config.SaveConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.SaveConfig:
    address: fleetline.cmd.config.SaveConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SaveConfig'
  config.UploadVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.UploadVersion:
    address: fleetline.cmd.config.UploadVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UploadVersion'
  config.PreviewChange.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ChangePreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PreviewChange:
    address: fleetline.cmd.config.PreviewChange
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewChange'
  config.ExtractProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SavedProfile'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ExtractProfile:
    address: fleetline.cmd.config.ExtractProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtractProfile'
  config.ExtractProfile.queue:
    address: fleetline.queue.config.ExtractProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtractProfile'
  config.RestoreProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SavedProfile'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RestoreProfile:
    address: fleetline.cmd.config.RestoreProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreProfile'
  config.RestoreProfile.queue:
    address: fleetline.queue.config.RestoreProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreProfile'
  config.RemoveProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SavedProfile'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RemoveProfile:
    address: fleetline.cmd.config.RemoveProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveProfile'
  config.RemoveProfile.queue:
    address: fleetline.queue.config.RemoveProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveProfile'
  config.GetProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Profile'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetProfile:
    address: fleetline.query.config.GetProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetProfile'
  config.ListProfiles.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ProfileRevision_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListProfiles:
    address: fleetline.query.config.ListProfiles
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProfiles'
  config.ListProfileHistory.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ProfileRevision_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListProfileHistory:
    address: fleetline.query.config.ListProfileHistory
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProfileHistory'
  config.DiffProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Diff'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DiffProfile:
    address: fleetline.query.config.DiffProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiffProfile'
  config.PreviewProfile.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ProfilePreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PreviewProfile:
    address: fleetline.query.config.PreviewProfile
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewProfile'
  config.FindCommonValues.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CommonValues'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FindCommonValues:
    address: fleetline.query.config.FindCommonValues
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindCommonValues'
  config.PublishRelease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Release'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PublishRelease:
    address: fleetline.cmd.config.PublishRelease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PublishRelease'
  config.GetRelease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ReleaseDetails'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetRelease:
    address: fleetline.query.config.GetRelease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetRelease'
  config.ListReleases.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_PublishedRelease_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListReleases:
    address: fleetline.query.config.ListReleases
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListReleases'
  config.FindReleaseOfChart.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ReleaseOfChart'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FindReleaseOfChart:
    address: fleetline.query.config.FindReleaseOfChart
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindReleaseOfChart'
  config.DownloadVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Archive'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DownloadVersion:
    address: fleetline.cmd.config.DownloadVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DownloadVersion'
  config.ExplainConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Explanation'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ExplainConfig:
    address: fleetline.query.config.ExplainConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExplainConfig'
  config.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReadEvents:
    address: fleetline.query.config.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  config.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.SearchEvents:
    address: fleetline.query.config.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  config.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.CatchUp:
    address: fleetline.query.config.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  config.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetStatus:
    address: fleetline.query.config.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  config.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.Resume:
    address: fleetline.cmd.config.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  config.Resume.queue:
    address: fleetline.queue.config.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  config.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListParked:
    address: fleetline.query.config.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  config.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReplayParked:
    address: fleetline.cmd.config.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  config.ReplayParked.queue:
    address: fleetline.queue.config.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  config.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DiscardParked:
    address: fleetline.cmd.config.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  config.DiscardParked.queue:
    address: fleetline.queue.config.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  config.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetKeys:
    address: fleetline.query.config.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  config.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RotateKey:
    address: fleetline.cmd.config.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  config.RotateKey.queue:
    address: fleetline.queue.config.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  config.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FindMarks:
    address: fleetline.query.config.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  config.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReadMarks:
    address: fleetline.query.config.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  stage.CheckAdoption.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CheckAdoption:
    address: fleetline.cmd.stage.CheckAdoption
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckAdoption'
  stage.CheckAdoption.queue:
    address: fleetline.queue.stage.CheckAdoption
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckAdoption'
  stage.RecordHeartbeats.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/HeartbeatReplies'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RecordHeartbeats:
    address: fleetline.work.stage.RecordHeartbeats
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RecordHeartbeats'
  stage.IdentifySite.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/TokenOwner'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.IdentifySite:
    address: fleetline.work.stage.IdentifySite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/IdentifySite'
  stage.DescribeSite.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.DescribeSite:
    address: fleetline.work.stage.DescribeSite.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DescribeSite'
    parameters:
      target:
        description: The request's `target`.
  stage.AllowDryRun.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.AllowDryRun:
    address: fleetline.work.stage.AllowDryRun.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AllowDryRun'
    parameters:
      target:
        description: The request's `target`.
  stage.CheckExecutorAccess.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CheckExecutorAccess:
    address: fleetline.work.stage.CheckExecutorAccess
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckExecutorAccess'
  stage.CompareTargets.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Begun'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CompareTargets:
    address: fleetline.cmd.stage.CompareTargets
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CompareTargets'
  stage.CompareTargets.queue:
    address: fleetline.queue.stage.CompareTargets
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CompareTargets'
  stage.ListComparisons.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ComparisonPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListComparisons:
    address: fleetline.query.stage.ListComparisons
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListComparisons'
  stage.GetHealth.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceHealth'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetHealth:
    address: fleetline.query.stage.GetHealth
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetHealth'
  stage.ReportHealth.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceHealth'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportHealth:
    address: fleetline.cmd.stage.ReportHealth
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportHealth'
  stage.ReportHealth.target:
    address: fleetline.cmd.stage.ReportHealth.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportHealth'
    parameters:
      target:
        description: The request's `target`.
  stage.ReportHealth.queue:
    address: fleetline.queue.stage.ReportHealth
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportHealth'
  stage.ForgetHealthSource.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceHealth'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ForgetHealthSource:
    address: fleetline.cmd.stage.ForgetHealthSource
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ForgetHealthSource'
  stage.ForgetHealthSource.queue:
    address: fleetline.queue.stage.ForgetHealthSource
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ForgetHealthSource'
  stage.ReportDrift.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceHealth'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportDrift:
    address: fleetline.cmd.stage.ReportDrift
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportDrift'
  stage.ReportDrift.target:
    address: fleetline.cmd.stage.ReportDrift.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportDrift'
    parameters:
      target:
        description: The request's `target`.
  stage.ReportDrift.queue:
    address: fleetline.queue.stage.ReportDrift
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportDrift'
  stage.SetHealthCheck.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.SetHealthCheck:
    address: fleetline.cmd.stage.SetHealthCheck
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetHealthCheck'
  stage.RemoveHealthCheck.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RemoveHealthCheck:
    address: fleetline.cmd.stage.RemoveHealthCheck
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveHealthCheck'
  stage.RemoveHealthCheck.queue:
    address: fleetline.queue.stage.RemoveHealthCheck
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveHealthCheck'
  stage.ListHealthChecks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/HealthChecks'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListHealthChecks:
    address: fleetline.query.stage.ListHealthChecks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListHealthChecks'
  stage.ObserveCluster.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ObserverLease'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ObserveCluster:
    address: fleetline.work.stage.ObserveCluster.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ObserveCluster'
    parameters:
      target:
        description: The request's `target`.
  stage.ReportObservations.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportObservations:
    address: fleetline.work.stage.ReportObservations.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportObservations'
    parameters:
      target:
        description: The request's `target`.
  stage.FetchHealthChecks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ObserverChecks'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.FetchHealthChecks:
    address: fleetline.work.stage.FetchHealthChecks.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchHealthChecks'
    parameters:
      target:
        description: The request's `target`.
  stage.ReportProgress.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportProgress:
    address: fleetline.work.stage.ReportProgress
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportProgress'
  stage.ReportProgress.target:
    address: fleetline.work.stage.ReportProgress.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportProgress'
    parameters:
      target:
        description: The request's `target`.
  stage.RollBack.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/RollbackStarted'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RollBack:
    address: fleetline.cmd.stage.RollBack
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RollBack'
  stage.RollBack.queue:
    address: fleetline.queue.stage.RollBack
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RollBack'
  stage.RetryStage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Numbered'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RetryStage:
    address: fleetline.cmd.stage.RetryStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryStage'
  stage.RetryStage.queue:
    address: fleetline.queue.stage.RetryStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryStage'
  stage.ConfirmActivation.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ConfirmActivation:
    address: fleetline.cmd.stage.ConfirmActivation
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfirmActivation'
  stage.ConfirmActivation.queue:
    address: fleetline.queue.stage.ConfirmActivation
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfirmActivation'
  stage.AcquireUsage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.AcquireUsage:
    address: fleetline.cmd.stage.AcquireUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AcquireUsage'
  stage.AcquireUsage.queue:
    address: fleetline.queue.stage.AcquireUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AcquireUsage'
  stage.ReleaseUsage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReleaseUsage:
    address: fleetline.cmd.stage.ReleaseUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReleaseUsage'
  stage.ReleaseUsage.queue:
    address: fleetline.queue.stage.ReleaseUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReleaseUsage'
  stage.RevealFailure.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Failure'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RevealFailure:
    address: fleetline.cmd.stage.RevealFailure
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevealFailure'
  stage.GetStageVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/StageVersion'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStageVersion:
    address: fleetline.query.stage.GetStageVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStageVersion'
  stage.ListMigrations.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_LedgerEntry_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListMigrations:
    address: fleetline.query.stage.ListMigrations
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListMigrations'
  stage.GetStage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Stage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStage:
    address: fleetline.query.stage.GetStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStage'
  stage.ListStageVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_StageVersion_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListStageVersions:
    address: fleetline.query.stage.ListStageVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListStageVersions'
  stage.NoteLogsRead.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.NoteLogsRead:
    address: fleetline.work.stage.NoteLogsRead
    messages:
      request:
        payload:
          $ref: '#/components/schemas/NoteLogsRead'
  stage.FetchStanding.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Standing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.FetchStanding:
    address: fleetline.work.stage.FetchStanding
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchStanding'
  stage.FetchStanding.target:
    address: fleetline.work.stage.FetchStanding.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchStanding'
    parameters:
      target:
        description: The request's `target`.
  stage.PreviewRollbacks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/RollbackPreviews'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.PreviewRollbacks:
    address: fleetline.query.stage.PreviewRollbacks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewRollbacks'
  stage.AddSite.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Site'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.AddSite:
    address: fleetline.cmd.stage.AddSite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AddSite'
  stage.AddSite.queue:
    address: fleetline.queue.stage.AddSite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AddSite'
  stage.RotateSiteToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Site'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RotateSiteToken:
    address: fleetline.cmd.stage.RotateSiteToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateSiteToken'
  stage.RotateSiteToken.queue:
    address: fleetline.queue.stage.RotateSiteToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateSiteToken'
  stage.RevokeSiteToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Site'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RevokeSiteToken:
    address: fleetline.cmd.stage.RevokeSiteToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeSiteToken'
  stage.RevokeSiteToken.queue:
    address: fleetline.queue.stage.RevokeSiteToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeSiteToken'
  stage.RemoveSite.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Site'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RemoveSite:
    address: fleetline.cmd.stage.RemoveSite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveSite'
  stage.RemoveSite.queue:
    address: fleetline.queue.stage.RemoveSite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveSite'
  stage.GetSite.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SiteDetails'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetSite:
    address: fleetline.query.stage.GetSite
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetSite'
  stage.ListSites.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SitePage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListSites:
    address: fleetline.query.stage.ListSites
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListSites'
  stage.ClaimWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ClaimWork:
    address: fleetline.work.stage.ClaimWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimWork'
  stage.ClaimTargetWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ClaimTargetWork:
    address: fleetline.work.stage.ClaimTargetWork.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimTargetWork'
    parameters:
      target:
        description: The request's `target`.
  stage.ExtendLease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Lease'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ExtendLease:
    address: fleetline.work.stage.ExtendLease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
  stage.ExtendLease.target:
    address: fleetline.work.stage.ExtendLease.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
    parameters:
      target:
        description: The request's `target`.
  stage.ReportWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportWork:
    address: fleetline.work.stage.ReportWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
  stage.ReportWork.target:
    address: fleetline.work.stage.ReportWork.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
    parameters:
      target:
        description: The request's `target`.
  stage.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReadEvents:
    address: fleetline.query.stage.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  stage.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.SearchEvents:
    address: fleetline.query.stage.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  stage.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CatchUp:
    address: fleetline.query.stage.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  stage.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStatus:
    address: fleetline.query.stage.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  stage.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.Resume:
    address: fleetline.cmd.stage.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  stage.Resume.queue:
    address: fleetline.queue.stage.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  stage.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListParked:
    address: fleetline.query.stage.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  stage.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReplayParked:
    address: fleetline.cmd.stage.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  stage.ReplayParked.queue:
    address: fleetline.queue.stage.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  stage.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.DiscardParked:
    address: fleetline.cmd.stage.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  stage.DiscardParked.queue:
    address: fleetline.queue.stage.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  stage.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetKeys:
    address: fleetline.query.stage.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  stage.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RotateKey:
    address: fleetline.cmd.stage.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  stage.RotateKey.queue:
    address: fleetline.queue.stage.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  stage.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.FindMarks:
    address: fleetline.query.stage.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  stage.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReadMarks:
    address: fleetline.query.stage.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  routing.ConfigureRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ConfigureRouting:
    address: fleetline.cmd.routing.ConfigureRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureRouting'
  routing.ConfigureRouting.queue:
    address: fleetline.queue.routing.ConfigureRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureRouting'
  routing.PatchRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.PatchRouting:
    address: fleetline.cmd.routing.PatchRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchRouting'
  routing.PatchRouting.queue:
    address: fleetline.queue.routing.PatchRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PatchRouting'
  routing.ReapplyRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReapplyRouting:
    address: fleetline.cmd.routing.ReapplyRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReapplyRouting'
  routing.ReapplyRouting.queue:
    address: fleetline.queue.routing.ReapplyRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReapplyRouting'
  routing.GetRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.GetRouting:
    address: fleetline.query.routing.GetRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetRouting'
  routing.CheckConsoleVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ConsoleCheck'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.CheckConsoleVersion:
    address: fleetline.query.routing.CheckConsoleVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckConsoleVersion'
  routing.ExplainRoute.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Route'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ExplainRoute:
    address: fleetline.query.routing.ExplainRoute
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExplainRoute'
  routing.ClaimWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ClaimWork:
    address: fleetline.work.routing.ClaimWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimWork'
  routing.ClaimTargetWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ClaimTargetWork:
    address: fleetline.work.routing.ClaimTargetWork.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimTargetWork'
    parameters:
      target:
        description: The request's `target`.
  routing.ExtendLease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Lease'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ExtendLease:
    address: fleetline.work.routing.ExtendLease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
  routing.ExtendLease.target:
    address: fleetline.work.routing.ExtendLease.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
    parameters:
      target:
        description: The request's `target`.
  routing.ReportWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReportWork:
    address: fleetline.work.routing.ReportWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
  routing.ReportWork.target:
    address: fleetline.work.routing.ReportWork.{target}
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
    parameters:
      target:
        description: The request's `target`.
  routing.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReadEvents:
    address: fleetline.query.routing.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  routing.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.SearchEvents:
    address: fleetline.query.routing.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  routing.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.CatchUp:
    address: fleetline.query.routing.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  routing.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.GetStatus:
    address: fleetline.query.routing.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  routing.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.Resume:
    address: fleetline.cmd.routing.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  routing.Resume.queue:
    address: fleetline.queue.routing.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  routing.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ListParked:
    address: fleetline.query.routing.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  routing.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReplayParked:
    address: fleetline.cmd.routing.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  routing.ReplayParked.queue:
    address: fleetline.queue.routing.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  routing.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.DiscardParked:
    address: fleetline.cmd.routing.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  routing.DiscardParked.queue:
    address: fleetline.queue.routing.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  routing.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.GetKeys:
    address: fleetline.query.routing.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  routing.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.RotateKey:
    address: fleetline.cmd.routing.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  routing.RotateKey.queue:
    address: fleetline.queue.routing.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  routing.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.FindMarks:
    address: fleetline.query.routing.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  routing.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReadMarks:
    address: fleetline.query.routing.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  notifier.ListNotices.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Notice_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListNotices:
    address: fleetline.query.notifier.ListNotices
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListNotices'
  notifier.SetDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Destination'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.SetDestination:
    address: fleetline.cmd.notifier.SetDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetDestination'
  notifier.RemoveDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RemoveDestination:
    address: fleetline.cmd.notifier.RemoveDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveDestination'
  notifier.RemoveDestination.queue:
    address: fleetline.queue.notifier.RemoveDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveDestination'
  notifier.ProbeDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Delivery'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ProbeDestination:
    address: fleetline.cmd.notifier.ProbeDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ProbeDestination'
  notifier.ProbeDestination.queue:
    address: fleetline.queue.notifier.ProbeDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ProbeDestination'
  notifier.RetryDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Destination'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RetryDestination:
    address: fleetline.cmd.notifier.RetryDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryDestination'
  notifier.RetryDestination.queue:
    address: fleetline.queue.notifier.RetryDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryDestination'
  notifier.AlertOperators.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.AlertOperators:
    address: fleetline.cmd.notifier.AlertOperators
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AlertOperators'
  notifier.AlertOperators.queue:
    address: fleetline.queue.notifier.AlertOperators
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AlertOperators'
  notifier.PauseSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.PauseSending:
    address: fleetline.cmd.notifier.PauseSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseSending'
  notifier.PauseSending.queue:
    address: fleetline.queue.notifier.PauseSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseSending'
  notifier.ResumeSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ResumeSending:
    address: fleetline.cmd.notifier.ResumeSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeSending'
  notifier.ResumeSending.queue:
    address: fleetline.queue.notifier.ResumeSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeSending'
  notifier.GetSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetSending:
    address: fleetline.query.notifier.GetSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetSending'
  notifier.ListDestinations.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Destination_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListDestinations:
    address: fleetline.query.notifier.ListDestinations
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListDestinations'
  notifier.ListDeliveries.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Delivery_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListDeliveries:
    address: fleetline.query.notifier.ListDeliveries
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListDeliveries'
  notifier.GetDelivery.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Delivery'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetDelivery:
    address: fleetline.query.notifier.GetDelivery
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetDelivery'
  notifier.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReadEvents:
    address: fleetline.query.notifier.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  notifier.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.SearchEvents:
    address: fleetline.query.notifier.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  notifier.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.CatchUp:
    address: fleetline.query.notifier.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  notifier.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetStatus:
    address: fleetline.query.notifier.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  notifier.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.Resume:
    address: fleetline.cmd.notifier.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  notifier.Resume.queue:
    address: fleetline.queue.notifier.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  notifier.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListParked:
    address: fleetline.query.notifier.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  notifier.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReplayParked:
    address: fleetline.cmd.notifier.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  notifier.ReplayParked.queue:
    address: fleetline.queue.notifier.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  notifier.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.DiscardParked:
    address: fleetline.cmd.notifier.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  notifier.DiscardParked.queue:
    address: fleetline.queue.notifier.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  notifier.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetKeys:
    address: fleetline.query.notifier.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  notifier.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RotateKey:
    address: fleetline.cmd.notifier.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  notifier.RotateKey.queue:
    address: fleetline.queue.notifier.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  notifier.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.FindMarks:
    address: fleetline.query.notifier.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  notifier.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReadMarks:
    address: fleetline.query.notifier.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  dashboard.GetAgentDefaults.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/AgentDefaults'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.GetAgentDefaults:
    address: fleetline.query.dashboard.GetAgentDefaults
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetAgentDefaults'
  dashboard.SetProtection.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Protection'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.SetProtection:
    address: fleetline.cmd.dashboard.SetProtection
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetProtection'
  dashboard.SetProtection.queue:
    address: fleetline.queue.dashboard.SetProtection
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetProtection'
  dashboard.RemoveProtection.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RemoveProtection:
    address: fleetline.cmd.dashboard.RemoveProtection
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveProtection'
  dashboard.RemoveProtection.queue:
    address: fleetline.queue.dashboard.RemoveProtection
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveProtection'
  dashboard.ListProtections.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Protection_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ListProtections:
    address: fleetline.query.dashboard.ListProtections
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProtections'
  dashboard.GetApproval.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ApprovalDetails'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.GetApproval:
    address: fleetline.query.dashboard.GetApproval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetApproval'
  dashboard.ListApprovals.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Approval_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ListApprovals:
    address: fleetline.query.dashboard.ListApprovals
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListApprovals'
  dashboard.ApproveRequest.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Approval'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ApproveRequest:
    address: fleetline.cmd.dashboard.ApproveRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ApproveRequest'
  dashboard.ApproveRequest.queue:
    address: fleetline.queue.dashboard.ApproveRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ApproveRequest'
  dashboard.OverrideApproval.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Approval'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.OverrideApproval:
    address: fleetline.cmd.dashboard.OverrideApproval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OverrideApproval'
  dashboard.OverrideApproval.queue:
    address: fleetline.queue.dashboard.OverrideApproval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OverrideApproval'
  dashboard.RejectRequest.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Approval'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RejectRequest:
    address: fleetline.cmd.dashboard.RejectRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RejectRequest'
  dashboard.RejectRequest.queue:
    address: fleetline.queue.dashboard.RejectRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RejectRequest'
  dashboard.WithdrawRequest.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Approval'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.WithdrawRequest:
    address: fleetline.cmd.dashboard.WithdrawRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/WithdrawRequest'
  dashboard.WithdrawRequest.queue:
    address: fleetline.queue.dashboard.WithdrawRequest
    messages:
      request:
        payload:
          $ref: '#/components/schemas/WithdrawRequest'
  dashboard.ListSessions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Session_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ListSessions:
    address: fleetline.query.dashboard.ListSessions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListSessions'
  dashboard.EndSessions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/EndedSessions'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.EndSessions:
    address: fleetline.cmd.dashboard.EndSessions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/EndSessions'
  dashboard.EndSessions.queue:
    address: fleetline.queue.dashboard.EndSessions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/EndSessions'
  dashboard.IssueToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/IssuedToken'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.IssueToken:
    address: fleetline.cmd.dashboard.IssueToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/IssueToken'
  dashboard.IssueToken.queue:
    address: fleetline.queue.dashboard.IssueToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/IssueToken'
  dashboard.RevokeToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Token'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RevokeToken:
    address: fleetline.cmd.dashboard.RevokeToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeToken'
  dashboard.RevokeToken.queue:
    address: fleetline.queue.dashboard.RevokeToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeToken'
  dashboard.ListTokens.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Token_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ListTokens:
    address: fleetline.query.dashboard.ListTokens
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListTokens'
  dashboard.ReadTrail.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Trail'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReadTrail:
    address: fleetline.query.dashboard.ReadTrail
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadTrail'
  dashboard.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReadEvents:
    address: fleetline.query.dashboard.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  dashboard.SearchEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_CloudEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.SearchEvents:
    address: fleetline.query.dashboard.SearchEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SearchEvents'
  dashboard.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.CatchUp:
    address: fleetline.query.dashboard.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  dashboard.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.GetStatus:
    address: fleetline.query.dashboard.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  dashboard.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.Resume:
    address: fleetline.cmd.dashboard.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  dashboard.Resume.queue:
    address: fleetline.queue.dashboard.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  dashboard.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ListParked:
    address: fleetline.query.dashboard.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  dashboard.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReplayParked:
    address: fleetline.cmd.dashboard.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  dashboard.ReplayParked.queue:
    address: fleetline.queue.dashboard.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  dashboard.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.DiscardParked:
    address: fleetline.cmd.dashboard.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  dashboard.DiscardParked.queue:
    address: fleetline.queue.dashboard.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  dashboard.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.GetKeys:
    address: fleetline.query.dashboard.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  dashboard.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RotateKey:
    address: fleetline.cmd.dashboard.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  dashboard.RotateKey.queue:
    address: fleetline.queue.dashboard.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  dashboard.FindMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Mark_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.FindMarks:
    address: fleetline.query.dashboard.FindMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindMarks'
  dashboard.ReadMarks.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Findings'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReadMarks:
    address: fleetline.query.dashboard.ReadMarks
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadMarks'
  deployer.PreviewDeployment.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Preview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  deployer.PreviewDeployment:
    address: fleetline.cmd.deployer.PreviewDeployment
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewDeployment'
  deployer.ReadPodLogs.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/PodLogs'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  deployer.ReadPodLogs:
    address: fleetline.cmd.deployer.ReadPodLogs
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadPodLogs'
  deployer.FindHelmReleases.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LiveReleases'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  deployer.FindHelmReleases:
    address: fleetline.cmd.deployer.FindHelmReleases
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FindHelmReleases'
  policy.VersionOffered:
    address: fleetline.evt.policy.VersionOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionOffered
              data:
                $ref: '#/components/schemas/VersionOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.DeprecationAnnounced:
    address: fleetline.evt.policy.DeprecationAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.DeprecationAnnounced
              data:
                $ref: '#/components/schemas/DeprecationAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalAnnounced:
    address: fleetline.evt.policy.RemovalAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalAnnounced
              data:
                $ref: '#/components/schemas/RemovalAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalApproaching:
    address: fleetline.evt.policy.RemovalApproaching.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalApproaching
              data:
                $ref: '#/components/schemas/RemovalApproaching'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalCalledOff:
    address: fleetline.evt.policy.RemovalCalledOff.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalCalledOff
              data:
                $ref: '#/components/schemas/RemovalCalledOff'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.WindowMissed:
    address: fleetline.evt.policy.WindowMissed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.WindowMissed
              data:
                $ref: '#/components/schemas/WindowMissed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RetrySucceeded:
    address: fleetline.evt.policy.RetrySucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RetrySucceeded
              data:
                $ref: '#/components/schemas/RetrySucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RollbackCompleted:
    address: fleetline.evt.policy.RollbackCompleted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RollbackCompleted
              data:
                $ref: '#/components/schemas/RollbackCompleted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RollbackFailed:
    address: fleetline.evt.policy.RollbackFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RollbackFailed
              data:
                $ref: '#/components/schemas/RollbackFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceUnhealthy:
    address: fleetline.evt.policy.InstanceUnhealthy.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceUnhealthy
              data:
                $ref: '#/components/schemas/InstanceUnhealthy'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceRecovered:
    address: fleetline.evt.policy.InstanceRecovered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceRecovered
              data:
                $ref: '#/components/schemas/InstanceRecovered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.AttentionChanged:
    address: fleetline.evt.policy.AttentionChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.AttentionChanged
              data:
                $ref: '#/components/schemas/AttentionChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ReleaseDeletionStarted:
    address: fleetline.evt.policy.ReleaseDeletionStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ReleaseDeletionStarted
              data:
                $ref: '#/components/schemas/ReleaseDeletionStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProductDeleted:
    address: fleetline.evt.policy.ProductDeleted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProductDeleted
              data:
                $ref: '#/components/schemas/ProductDeleted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProductFreezesChanged:
    address: fleetline.evt.policy.ProductFreezesChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProductFreezesChanged
              data:
                $ref: '#/components/schemas/ProductFreezesChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceFreezesChanged:
    address: fleetline.evt.policy.InstanceFreezesChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceFreezesChanged
              data:
                $ref: '#/components/schemas/InstanceFreezesChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RepairRequested:
    address: fleetline.evt.policy.RepairRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RepairRequested
              data:
                $ref: '#/components/schemas/RepairRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RepairCalledOff:
    address: fleetline.evt.policy.RepairCalledOff.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RepairCalledOff
              data:
                $ref: '#/components/schemas/RepairCalledOff'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.OperatorsAlerted:
    address: fleetline.evt.policy.OperatorsAlerted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.OperatorsAlerted
              data:
                $ref: '#/components/schemas/OperatorsAlerted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceStatusChanged:
    address: fleetline.evt.policy.InstanceStatusChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceStatusChanged
              data:
                $ref: '#/components/schemas/InstanceStatusChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceOnboarded:
    address: fleetline.evt.policy.InstanceOnboarded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceOnboarded
              data:
                $ref: '#/components/schemas/InstanceOnboarded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceUpdated:
    address: fleetline.evt.policy.InstanceUpdated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceUpdated
              data:
                $ref: '#/components/schemas/InstanceUpdated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.PlacementChanged:
    address: fleetline.evt.policy.PlacementChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.PlacementChanged
              data:
                $ref: '#/components/schemas/PlacementChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstancesUpdated:
    address: fleetline.evt.policy.InstancesUpdated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstancesUpdated
              data:
                $ref: '#/components/schemas/InstancesUpdated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstallRetargeted:
    address: fleetline.evt.policy.InstallRetargeted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstallRetargeted
              data:
                $ref: '#/components/schemas/InstallRetargeted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceRemovalStarted:
    address: fleetline.evt.policy.InstanceRemovalStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceRemovalStarted
              data:
                $ref: '#/components/schemas/InstanceRemovalStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceRemoved:
    address: fleetline.evt.policy.InstanceRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceRemoved
              data:
                $ref: '#/components/schemas/InstanceRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.PlacementCheckRequested:
    address: fleetline.evt.policy.PlacementCheckRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.PlacementCheckRequested
              data:
                $ref: '#/components/schemas/PlacementCheckRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProductConfigured:
    address: fleetline.evt.policy.ProductConfigured.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProductConfigured
              data:
                $ref: '#/components/schemas/ProductConfigured'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionSupported:
    address: fleetline.evt.policy.VersionSupported.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionSupported
              data:
                $ref: '#/components/schemas/VersionSupported'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionDeprecated:
    address: fleetline.evt.policy.VersionDeprecated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionDeprecated
              data:
                $ref: '#/components/schemas/VersionDeprecated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalScheduled:
    address: fleetline.evt.policy.RemovalScheduled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalScheduled
              data:
                $ref: '#/components/schemas/RemovalScheduled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionRemoved:
    address: fleetline.evt.policy.VersionRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionRemoved
              data:
                $ref: '#/components/schemas/VersionRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.SupportedVersionsChanged:
    address: fleetline.evt.policy.SupportedVersionsChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.SupportedVersionsChanged
              data:
                $ref: '#/components/schemas/SupportedVersionsChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileRolloutStarted:
    address: fleetline.evt.policy.ProfileRolloutStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileRolloutStarted
              data:
                $ref: '#/components/schemas/ProfileRolloutStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileWaveOpened:
    address: fleetline.evt.policy.ProfileWaveOpened.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileWaveOpened
              data:
                $ref: '#/components/schemas/ProfileWaveOpened'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileRolloutStopped:
    address: fleetline.evt.policy.ProfileRolloutStopped.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileRolloutStopped
              data:
                $ref: '#/components/schemas/ProfileRolloutStopped'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileAssignmentEnded:
    address: fleetline.evt.policy.ProfileAssignmentEnded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileAssignmentEnded
              data:
                $ref: '#/components/schemas/ProfileAssignmentEnded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileAssigned:
    address: fleetline.evt.policy.ProfileAssigned.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileAssigned
              data:
                $ref: '#/components/schemas/ProfileAssigned'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProfileDeployed:
    address: fleetline.evt.policy.ProfileDeployed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProfileDeployed
              data:
                $ref: '#/components/schemas/ProfileDeployed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.LabelsAnnounced:
    address: fleetline.evt.policy.LabelsAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.LabelsAnnounced
              data:
                $ref: '#/components/schemas/LabelsAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionPaused:
    address: fleetline.evt.policy.VersionPaused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionPaused
              data:
                $ref: '#/components/schemas/VersionPaused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionResumed:
    address: fleetline.evt.policy.VersionResumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionResumed
              data:
                $ref: '#/components/schemas/VersionResumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.SiteSilenceAnnounced:
    address: fleetline.evt.policy.SiteSilenceAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.SiteSilenceAnnounced
              data:
                $ref: '#/components/schemas/SiteSilenceAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.SiteReturnAnnounced:
    address: fleetline.evt.policy.SiteReturnAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.SiteReturnAnnounced
              data:
                $ref: '#/components/schemas/SiteReturnAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialStarted:
    address: fleetline.evt.policy.TrialStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialStarted
              data:
                $ref: '#/components/schemas/TrialStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialWaveOpened:
    address: fleetline.evt.policy.TrialWaveOpened.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialWaveOpened
              data:
                $ref: '#/components/schemas/TrialWaveOpened'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialWavePassed:
    address: fleetline.evt.policy.TrialWavePassed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialWavePassed
              data:
                $ref: '#/components/schemas/TrialWavePassed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialPassed:
    address: fleetline.evt.policy.TrialPassed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialPassed
              data:
                $ref: '#/components/schemas/TrialPassed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialPromoted:
    address: fleetline.evt.policy.TrialPromoted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialPromoted
              data:
                $ref: '#/components/schemas/TrialPromoted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialStopped:
    address: fleetline.evt.policy.TrialStopped.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialStopped
              data:
                $ref: '#/components/schemas/TrialStopped'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialSuperseded:
    address: fleetline.evt.policy.TrialSuperseded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialSuperseded
              data:
                $ref: '#/components/schemas/TrialSuperseded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.TrialInstanceChanged:
    address: fleetline.evt.policy.TrialInstanceChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.TrialInstanceChanged
              data:
                $ref: '#/components/schemas/TrialInstanceChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.NextStepChanged:
    address: fleetline.evt.policy.NextStepChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.NextStepChanged
              data:
                $ref: '#/components/schemas/NextStepChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.AdoptionCheckRequested:
    address: fleetline.evt.policy.AdoptionCheckRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.AdoptionCheckRequested
              data:
                $ref: '#/components/schemas/AdoptionCheckRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeScheduled:
    address: fleetline.evt.policy.UpgradeScheduled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeScheduled
              data:
                $ref: '#/components/schemas/UpgradeScheduled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeStarted:
    address: fleetline.evt.policy.UpgradeStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeStarted
              data:
                $ref: '#/components/schemas/UpgradeStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeCompleted:
    address: fleetline.evt.policy.UpgradeCompleted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeCompleted
              data:
                $ref: '#/components/schemas/UpgradeCompleted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeFailed:
    address: fleetline.evt.policy.UpgradeFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeFailed
              data:
                $ref: '#/components/schemas/UpgradeFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeCancelled:
    address: fleetline.evt.policy.UpgradeCancelled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeCancelled
              data:
                $ref: '#/components/schemas/UpgradeCancelled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeBlocked:
    address: fleetline.evt.policy.UpgradeBlocked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeBlocked
              data:
                $ref: '#/components/schemas/UpgradeBlocked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RollbackRequested:
    address: fleetline.evt.policy.RollbackRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RollbackRequested
              data:
                $ref: '#/components/schemas/RollbackRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionWithdrawn:
    address: fleetline.evt.policy.VersionWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionWithdrawn
              data:
                $ref: '#/components/schemas/VersionWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.WithdrawalAnnounced:
    address: fleetline.evt.policy.WithdrawalAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.WithdrawalAnnounced
              data:
                $ref: '#/components/schemas/WithdrawalAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.StoreRestored:
    address: fleetline.evt.policy.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.Resumed:
    address: fleetline.evt.policy.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.EventParked:
    address: fleetline.evt.policy.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.EventUnparked:
    address: fleetline.evt.policy.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.KeyRotationStarted:
    address: fleetline.evt.policy.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.KeyRotated:
    address: fleetline.evt.policy.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.CommandSucceeded:
    address: fleetline.evt.policy.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.CommandRejected:
    address: fleetline.evt.policy.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.SecretRevealed:
    address: fleetline.evt.policy.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RequestRefused:
    address: fleetline.evt.policy.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.EditablePathsChanged:
    address: fleetline.evt.config.EditablePathsChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.EditablePathsChanged
              data:
                $ref: '#/components/schemas/EditablePathsChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigRequired:
    address: fleetline.evt.config.ConfigRequired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigRequired
              data:
                $ref: '#/components/schemas/ConfigRequired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigSatisfied:
    address: fleetline.evt.config.ConfigSatisfied.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigSatisfied
              data:
                $ref: '#/components/schemas/ConfigSatisfied'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.DeploymentRequested:
    address: fleetline.evt.config.DeploymentRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.DeploymentRequested
              data:
                $ref: '#/components/schemas/DeploymentRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.DeploymentRefused:
    address: fleetline.evt.config.DeploymentRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.DeploymentRefused
              data:
                $ref: '#/components/schemas/DeploymentRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.MigrationsAdopted:
    address: fleetline.evt.config.MigrationsAdopted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.MigrationsAdopted
              data:
                $ref: '#/components/schemas/MigrationsAdopted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ProfileSaved:
    address: fleetline.evt.config.ProfileSaved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ProfileSaved
              data:
                $ref: '#/components/schemas/ProfileSaved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ProfileUnchanged:
    address: fleetline.evt.config.ProfileUnchanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ProfileUnchanged
              data:
                $ref: '#/components/schemas/ProfileUnchanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ProfileRefused:
    address: fleetline.evt.config.ProfileRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ProfileRefused
              data:
                $ref: '#/components/schemas/ProfileRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ReleasePublished:
    address: fleetline.evt.config.ReleasePublished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ReleasePublished
              data:
                $ref: '#/components/schemas/ReleasePublished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ReleaseDeleted:
    address: fleetline.evt.config.ReleaseDeleted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ReleaseDeleted
              data:
                $ref: '#/components/schemas/ReleaseDeleted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ReleaseDeletionRefused:
    address: fleetline.evt.config.ReleaseDeletionRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ReleaseDeletionRefused
              data:
                $ref: '#/components/schemas/ReleaseDeletionRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.IrreversibleMigrationsFound:
    address: fleetline.evt.config.IrreversibleMigrationsFound.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.IrreversibleMigrationsFound
              data:
                $ref: '#/components/schemas/IrreversibleMigrationsFound'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.AppVersionCreated:
    address: fleetline.evt.config.AppVersionCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.AppVersionCreated
              data:
                $ref: '#/components/schemas/AppVersionCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigSaved:
    address: fleetline.evt.config.ConfigSaved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigSaved
              data:
                $ref: '#/components/schemas/ConfigSaved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigRestored:
    address: fleetline.evt.config.ConfigRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigRestored
              data:
                $ref: '#/components/schemas/ConfigRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.StoreRestored:
    address: fleetline.evt.config.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.Resumed:
    address: fleetline.evt.config.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.EventParked:
    address: fleetline.evt.config.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.EventUnparked:
    address: fleetline.evt.config.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.KeyRotationStarted:
    address: fleetline.evt.config.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.KeyRotated:
    address: fleetline.evt.config.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.CommandSucceeded:
    address: fleetline.evt.config.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.CommandRejected:
    address: fleetline.evt.config.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.SecretRevealed:
    address: fleetline.evt.config.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.RequestRefused:
    address: fleetline.evt.config.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.AdoptionCheckChanged:
    address: fleetline.evt.stage.AdoptionCheckChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.AdoptionCheckChanged
              data:
                $ref: '#/components/schemas/AdoptionCheckChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.TargetCompared:
    address: fleetline.evt.stage.TargetCompared.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.TargetCompared
              data:
                $ref: '#/components/schemas/TargetCompared'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.TargetsDiverged:
    address: fleetline.evt.stage.TargetsDiverged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.TargetsDiverged
              data:
                $ref: '#/components/schemas/TargetsDiverged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ComparisonFinished:
    address: fleetline.evt.stage.ComparisonFinished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ComparisonFinished
              data:
                $ref: '#/components/schemas/ComparisonFinished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageCreated:
    address: fleetline.evt.stage.StageCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageCreated
              data:
                $ref: '#/components/schemas/StageCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionCreated:
    address: fleetline.evt.stage.StageVersionCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionCreated
              data:
                $ref: '#/components/schemas/StageVersionCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionActivated:
    address: fleetline.evt.stage.StageVersionActivated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionActivated
              data:
                $ref: '#/components/schemas/StageVersionActivated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionFailed:
    address: fleetline.evt.stage.StageVersionFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionFailed
              data:
                $ref: '#/components/schemas/StageVersionFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionRetried:
    address: fleetline.evt.stage.StageVersionRetried.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionRetried
              data:
                $ref: '#/components/schemas/StageVersionRetried'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionSuperseded:
    address: fleetline.evt.stage.StageVersionSuperseded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionSuperseded
              data:
                $ref: '#/components/schemas/StageVersionSuperseded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionRetired:
    address: fleetline.evt.stage.StageVersionRetired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionRetired
              data:
                $ref: '#/components/schemas/StageVersionRetired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionCollected:
    address: fleetline.evt.stage.StageVersionCollected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionCollected
              data:
                $ref: '#/components/schemas/StageVersionCollected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.VectorDeploymentChanged:
    address: fleetline.evt.stage.VectorDeploymentChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.VectorDeploymentChanged
              data:
                $ref: '#/components/schemas/VectorDeploymentChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.MigrationChanged:
    address: fleetline.evt.stage.MigrationChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.MigrationChanged
              data:
                $ref: '#/components/schemas/MigrationChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ActivationChanged:
    address: fleetline.evt.stage.ActivationChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ActivationChanged
              data:
                $ref: '#/components/schemas/ActivationChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.HelmRevisionsRecorded:
    address: fleetline.evt.stage.HelmRevisionsRecorded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.HelmRevisionsRecorded
              data:
                $ref: '#/components/schemas/HelmRevisionsRecorded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.MigrationRecorded:
    address: fleetline.evt.stage.MigrationRecorded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.MigrationRecorded
              data:
                $ref: '#/components/schemas/MigrationRecorded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ActivationConfirmed:
    address: fleetline.evt.stage.ActivationConfirmed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ActivationConfirmed
              data:
                $ref: '#/components/schemas/ActivationConfirmed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.UsageAcquired:
    address: fleetline.evt.stage.UsageAcquired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.UsageAcquired
              data:
                $ref: '#/components/schemas/UsageAcquired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.UsageReleased:
    address: fleetline.evt.stage.UsageReleased.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.UsageReleased
              data:
                $ref: '#/components/schemas/UsageReleased'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ClusterDescribed:
    address: fleetline.evt.stage.ClusterDescribed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ClusterDescribed
              data:
                $ref: '#/components/schemas/ClusterDescribed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.PlacementChecked:
    address: fleetline.evt.stage.PlacementChecked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.PlacementChecked
              data:
                $ref: '#/components/schemas/PlacementChecked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageDegraded:
    address: fleetline.evt.stage.StageDegraded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageDegraded
              data:
                $ref: '#/components/schemas/StageDegraded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageRepaired:
    address: fleetline.evt.stage.StageRepaired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageRepaired
              data:
                $ref: '#/components/schemas/StageRepaired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageProblemsChanged:
    address: fleetline.evt.stage.StageProblemsChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageProblemsChanged
              data:
                $ref: '#/components/schemas/StageProblemsChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CleanUpFinished:
    address: fleetline.evt.stage.CleanUpFinished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CleanUpFinished
              data:
                $ref: '#/components/schemas/CleanUpFinished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CleanUpFailed:
    address: fleetline.evt.stage.CleanUpFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CleanUpFailed
              data:
                $ref: '#/components/schemas/CleanUpFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageRemoved:
    address: fleetline.evt.stage.StageRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageRemoved
              data:
                $ref: '#/components/schemas/StageRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.HealthChecksChanged:
    address: fleetline.evt.stage.HealthChecksChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.HealthChecksChanged
              data:
                $ref: '#/components/schemas/HealthChecksChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.HealthChanged:
    address: fleetline.evt.stage.HealthChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.HealthChanged
              data:
                $ref: '#/components/schemas/HealthChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.DriftDetected:
    address: fleetline.evt.stage.DriftDetected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.DriftDetected
              data:
                $ref: '#/components/schemas/DriftDetected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.DriftResolved:
    address: fleetline.evt.stage.DriftResolved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.DriftResolved
              data:
                $ref: '#/components/schemas/DriftResolved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.RepairFinished:
    address: fleetline.evt.stage.RepairFinished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.RepairFinished
              data:
                $ref: '#/components/schemas/RepairFinished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ClusterWentDark:
    address: fleetline.evt.stage.ClusterWentDark.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ClusterWentDark
              data:
                $ref: '#/components/schemas/ClusterWentDark'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ClusterObserved:
    address: fleetline.evt.stage.ClusterObserved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ClusterObserved
              data:
                $ref: '#/components/schemas/ClusterObserved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.VerificationChanged:
    address: fleetline.evt.stage.VerificationChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.VerificationChanged
              data:
                $ref: '#/components/schemas/VerificationChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.AutomaticRollbackStarted:
    address: fleetline.evt.stage.AutomaticRollbackStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.AutomaticRollbackStarted
              data:
                $ref: '#/components/schemas/AutomaticRollbackStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ObservedInstancesChanged:
    address: fleetline.evt.stage.ObservedInstancesChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ObservedInstancesChanged
              data:
                $ref: '#/components/schemas/ObservedInstancesChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.RollbackDecided:
    address: fleetline.evt.stage.RollbackDecided.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.RollbackDecided
              data:
                $ref: '#/components/schemas/RollbackDecided'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteAdded:
    address: fleetline.evt.stage.SiteAdded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteAdded
              data:
                $ref: '#/components/schemas/SiteAdded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteHeard:
    address: fleetline.evt.stage.SiteHeard.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteHeard
              data:
                $ref: '#/components/schemas/SiteHeard'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteSilent:
    address: fleetline.evt.stage.SiteSilent.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteSilent
              data:
                $ref: '#/components/schemas/SiteSilent'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteDescribed:
    address: fleetline.evt.stage.SiteDescribed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteDescribed
              data:
                $ref: '#/components/schemas/SiteDescribed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteTokenRotated:
    address: fleetline.evt.stage.SiteTokenRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteTokenRotated
              data:
                $ref: '#/components/schemas/SiteTokenRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteTokenRevoked:
    address: fleetline.evt.stage.SiteTokenRevoked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteTokenRevoked
              data:
                $ref: '#/components/schemas/SiteTokenRevoked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SiteRemoved:
    address: fleetline.evt.stage.SiteRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SiteRemoved
              data:
                $ref: '#/components/schemas/SiteRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.WorkOffered:
    address: fleetline.evt.stage.WorkOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.WorkOffered
              data:
                $ref: '#/components/schemas/WorkOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.WorkWithdrawn:
    address: fleetline.evt.stage.WorkWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.WorkWithdrawn
              data:
                $ref: '#/components/schemas/WorkWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StoreRestored:
    address: fleetline.evt.stage.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.Resumed:
    address: fleetline.evt.stage.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.EventParked:
    address: fleetline.evt.stage.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.EventUnparked:
    address: fleetline.evt.stage.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.KeyRotationStarted:
    address: fleetline.evt.stage.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.KeyRotated:
    address: fleetline.evt.stage.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CommandSucceeded:
    address: fleetline.evt.stage.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CommandRejected:
    address: fleetline.evt.stage.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.SecretRevealed:
    address: fleetline.evt.stage.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.RequestRefused:
    address: fleetline.evt.stage.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingConfigured:
    address: fleetline.evt.routing.RoutingConfigured.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingConfigured
              data:
                $ref: '#/components/schemas/RoutingConfigured'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.ConsoleAdded:
    address: fleetline.evt.routing.ConsoleAdded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.ConsoleAdded
              data:
                $ref: '#/components/schemas/ConsoleAdded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.ConsoleRemoved:
    address: fleetline.evt.routing.ConsoleRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.ConsoleRemoved
              data:
                $ref: '#/components/schemas/ConsoleRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.OfferChanged:
    address: fleetline.evt.routing.OfferChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.OfferChanged
              data:
                $ref: '#/components/schemas/OfferChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingPlanned:
    address: fleetline.evt.routing.RoutingPlanned.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingPlanned
              data:
                $ref: '#/components/schemas/RoutingPlanned'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutesApplied:
    address: fleetline.evt.routing.RoutesApplied.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutesApplied
              data:
                $ref: '#/components/schemas/RoutesApplied'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingPlanFailed:
    address: fleetline.evt.routing.RoutingPlanFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingPlanFailed
              data:
                $ref: '#/components/schemas/RoutingPlanFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.WorkOffered:
    address: fleetline.evt.routing.WorkOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.WorkOffered
              data:
                $ref: '#/components/schemas/WorkOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.WorkWithdrawn:
    address: fleetline.evt.routing.WorkWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.WorkWithdrawn
              data:
                $ref: '#/components/schemas/WorkWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.StoreRestored:
    address: fleetline.evt.routing.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.Resumed:
    address: fleetline.evt.routing.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.EventParked:
    address: fleetline.evt.routing.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.EventUnparked:
    address: fleetline.evt.routing.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.KeyRotationStarted:
    address: fleetline.evt.routing.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.KeyRotated:
    address: fleetline.evt.routing.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.CommandSucceeded:
    address: fleetline.evt.routing.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.CommandRejected:
    address: fleetline.evt.routing.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.SecretRevealed:
    address: fleetline.evt.routing.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RequestRefused:
    address: fleetline.evt.routing.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CustomerNotified:
    address: fleetline.evt.notifier.CustomerNotified.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CustomerNotified
              data:
                $ref: '#/components/schemas/CustomerNotified'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationSet:
    address: fleetline.evt.notifier.DestinationSet.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationSet
              data:
                $ref: '#/components/schemas/DestinationSet'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationRemoved:
    address: fleetline.evt.notifier.DestinationRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationRemoved
              data:
                $ref: '#/components/schemas/DestinationRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationProbed:
    address: fleetline.evt.notifier.DestinationProbed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationProbed
              data:
                $ref: '#/components/schemas/DestinationProbed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationRetried:
    address: fleetline.evt.notifier.DestinationRetried.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationRetried
              data:
                $ref: '#/components/schemas/DestinationRetried'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliverySucceeded:
    address: fleetline.evt.notifier.DeliverySucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliverySucceeded
              data:
                $ref: '#/components/schemas/DeliverySucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliveryFailed:
    address: fleetline.evt.notifier.DeliveryFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliveryFailed
              data:
                $ref: '#/components/schemas/DeliveryFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliveriesAbandoned:
    address: fleetline.evt.notifier.DeliveriesAbandoned.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliveriesAbandoned
              data:
                $ref: '#/components/schemas/DeliveriesAbandoned'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.SendingPaused:
    address: fleetline.evt.notifier.SendingPaused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.SendingPaused
              data:
                $ref: '#/components/schemas/SendingPaused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.SendingResumed:
    address: fleetline.evt.notifier.SendingResumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.SendingResumed
              data:
                $ref: '#/components/schemas/SendingResumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.StoreRestored:
    address: fleetline.evt.notifier.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.Resumed:
    address: fleetline.evt.notifier.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.EventParked:
    address: fleetline.evt.notifier.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.EventUnparked:
    address: fleetline.evt.notifier.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.KeyRotationStarted:
    address: fleetline.evt.notifier.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.KeyRotated:
    address: fleetline.evt.notifier.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CommandSucceeded:
    address: fleetline.evt.notifier.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CommandRejected:
    address: fleetline.evt.notifier.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.SecretRevealed:
    address: fleetline.evt.notifier.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.RequestRefused:
    address: fleetline.evt.notifier.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ProtectionSet:
    address: fleetline.evt.dashboard.ProtectionSet.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ProtectionSet
              data:
                $ref: '#/components/schemas/ProtectionSet'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ProtectionRemoved:
    address: fleetline.evt.dashboard.ProtectionRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ProtectionRemoved
              data:
                $ref: '#/components/schemas/ProtectionRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalRequested:
    address: fleetline.evt.dashboard.ApprovalRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalRequested
              data:
                $ref: '#/components/schemas/ApprovalRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalGranted:
    address: fleetline.evt.dashboard.ApprovalGranted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalGranted
              data:
                $ref: '#/components/schemas/ApprovalGranted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalOverridden:
    address: fleetline.evt.dashboard.ApprovalOverridden.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalOverridden
              data:
                $ref: '#/components/schemas/ApprovalOverridden'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalRejected:
    address: fleetline.evt.dashboard.ApprovalRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalRejected
              data:
                $ref: '#/components/schemas/ApprovalRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalWithdrawn:
    address: fleetline.evt.dashboard.ApprovalWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalWithdrawn
              data:
                $ref: '#/components/schemas/ApprovalWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalExpired:
    address: fleetline.evt.dashboard.ApprovalExpired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalExpired
              data:
                $ref: '#/components/schemas/ApprovalExpired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalLapsed:
    address: fleetline.evt.dashboard.ApprovalLapsed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalLapsed
              data:
                $ref: '#/components/schemas/ApprovalLapsed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalCarriedOut:
    address: fleetline.evt.dashboard.ApprovalCarriedOut.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalCarriedOut
              data:
                $ref: '#/components/schemas/ApprovalCarriedOut'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.ApprovalFailed:
    address: fleetline.evt.dashboard.ApprovalFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.ApprovalFailed
              data:
                $ref: '#/components/schemas/ApprovalFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.SessionStarted:
    address: fleetline.evt.dashboard.SessionStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.SessionStarted
              data:
                $ref: '#/components/schemas/SessionStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.SessionEnded:
    address: fleetline.evt.dashboard.SessionEnded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.SessionEnded
              data:
                $ref: '#/components/schemas/SessionEnded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.SignInRefused:
    address: fleetline.evt.dashboard.SignInRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.SignInRefused
              data:
                $ref: '#/components/schemas/SignInRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenIssued:
    address: fleetline.evt.dashboard.TokenIssued.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenIssued
              data:
                $ref: '#/components/schemas/TokenIssued'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenRevoked:
    address: fleetline.evt.dashboard.TokenRevoked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenRevoked
              data:
                $ref: '#/components/schemas/TokenRevoked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenExpired:
    address: fleetline.evt.dashboard.TokenExpired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenExpired
              data:
                $ref: '#/components/schemas/TokenExpired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.StoreRestored:
    address: fleetline.evt.dashboard.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.Resumed:
    address: fleetline.evt.dashboard.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.EventParked:
    address: fleetline.evt.dashboard.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.EventUnparked:
    address: fleetline.evt.dashboard.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.KeyRotationStarted:
    address: fleetline.evt.dashboard.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.KeyRotated:
    address: fleetline.evt.dashboard.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.CommandSucceeded:
    address: fleetline.evt.dashboard.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.CommandRejected:
    address: fleetline.evt.dashboard.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.SecretRevealed:
    address: fleetline.evt.dashboard.SecretRevealed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.SecretRevealed
              data:
                $ref: '#/components/schemas/SecretRevealed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.RequestRefused:
    address: fleetline.evt.dashboard.RequestRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.RequestRefused
              data:
                $ref: '#/components/schemas/RequestRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
operations:
  policy.CountAttention:
    action: receive
    description: How many instances need attention, by product and code.
    channel:
      $ref: '#/channels/policy.CountAttention'
    reply:
      channel:
        $ref: '#/channels/policy.CountAttention.reply'
  policy.CheckCommands:
    action: receive
    description: 'Check commands about one product and its instances, each as if those before it had been carried
      out.


      It takes `PatchProduct`, `SetSupportedVersions`, `ScheduleRemoval`, `PauseVersion`, `ResumeVersion`,

      `SetFreeze`, `LiftFreeze`, `OnboardInstance`, `UpdateInstance`, `PatchInstance`, `PatchPlacement` and

      `MoveToHelmReleases`. A command that would be refused is left out of what the later ones see. Fields

      that guard against a change made meanwhile, such as `expected_fingerprint`, may go unchecked.'
    channel:
      $ref: '#/channels/policy.CheckCommands'
    reply:
      channel:
        $ref: '#/channels/policy.CheckCommands.reply'
  policy.DeleteRelease:
    action: receive
    description: 'Delete a release that is not listed, and that no instance runs or is moving to.


      From this moment it counts as not published. config answers with `ReleaseDeleted` or, if an instance''s

      config history pins it, with `ReleaseDeletionRefused`. `GetRelease` shows that beforehand.'
    channel:
      $ref: '#/channels/policy.DeleteRelease'
    reply:
      channel:
        $ref: '#/channels/policy.DeleteRelease.reply'
  policy.DeleteRelease.queue:
    action: receive
    description: 'Delete a release that is not listed, and that no instance runs or is moving to.


      From this moment it counts as not published. config answers with `ReleaseDeleted` or, if an instance''s

      config history pins it, with `ReleaseDeletionRefused`. `GetRelease` shows that beforehand.'
    channel:
      $ref: '#/channels/policy.DeleteRelease.queue'
  policy.DeleteProduct:
    action: receive
    description: Delete a product that has no instance, with all that any service keeps for it but its events.
    channel:
      $ref: '#/channels/policy.DeleteProduct'
    reply:
      channel:
        $ref: '#/channels/policy.DeleteProduct.reply'
  policy.DeleteProduct.queue:
    action: receive
    description: Delete a product that has no instance, with all that any service keeps for it but its events.
    channel:
      $ref: '#/channels/policy.DeleteProduct.queue'
  policy.GetForecast:
    action: receive
    description: 'Every upgrade to come, if each succeeds and nobody steps in.


      With `versions` it is the dry run of a list change: what `SetSupportedVersions` would lead to.'
    channel:
      $ref: '#/channels/policy.GetForecast'
    reply:
      channel:
        $ref: '#/channels/policy.GetForecast.reply'
  policy.GetUpgradeGraph:
    action: receive
    description: 'What a customer may see: their version, the supported ones with their dates, and the way up.'
    channel:
      $ref: '#/channels/policy.GetUpgradeGraph'
    reply:
      channel:
        $ref: '#/channels/policy.GetUpgradeGraph.reply'
  policy.GetCalendar:
    action: receive
    description: An instance's coming upgrades, deadlines and freezes. It names no other instance.
    channel:
      $ref: '#/channels/policy.GetCalendar'
    reply:
      channel:
        $ref: '#/channels/policy.GetCalendar.reply'
  policy.SetFreeze:
    action: receive
    description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
    channel:
      $ref: '#/channels/policy.SetFreeze'
    reply:
      channel:
        $ref: '#/channels/policy.SetFreeze.reply'
  policy.SetFreeze.queue:
    action: receive
    description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
    channel:
      $ref: '#/channels/policy.SetFreeze.queue'
  policy.LiftFreeze:
    action: receive
    description: End a freeze, or call it off.
    channel:
      $ref: '#/channels/policy.LiftFreeze'
    reply:
      channel:
        $ref: '#/channels/policy.LiftFreeze.reply'
  policy.LiftFreeze.queue:
    action: receive
    description: End a freeze, or call it off.
    channel:
      $ref: '#/channels/policy.LiftFreeze.queue'
  policy.ListFreezes:
    action: receive
    description: A product's freezes, or all that apply to an instance, unless they are over.
    channel:
      $ref: '#/channels/policy.ListFreezes'
    reply:
      channel:
        $ref: '#/channels/policy.ListFreezes.reply'
  policy.CountHealth:
    action: receive
    description: How many of the selected instances there are of each product, running version and health.
    channel:
      $ref: '#/channels/policy.CountHealth'
    reply:
      channel:
        $ref: '#/channels/policy.CountHealth.reply'
  policy.RepairDrift:
    action: receive
    description: 'Apply the active StageVersion''s objects again, with no migration or hook.


      A hold or a freeze refuses it. stage answers with `RepairFinished`, and `GetHealth` shows the result.'
    channel:
      $ref: '#/channels/policy.RepairDrift'
    reply:
      channel:
        $ref: '#/channels/policy.RepairDrift.reply'
  policy.RepairDrift.queue:
    action: receive
    description: 'Apply the active StageVersion''s objects again, with no migration or hook.


      A hold or a freeze refuses it. stage answers with `RepairFinished`, and `GetHealth` shows the result.'
    channel:
      $ref: '#/channels/policy.RepairDrift.queue'
  policy.GetInstance:
    action: receive
    description: What an instance runs, where it is going, and why it is not moving.
    channel:
      $ref: '#/channels/policy.GetInstance'
    reply:
      channel:
        $ref: '#/channels/policy.GetInstance.reply'
  policy.ListInstances:
    action: receive
    description: The selected instances, by name. With no `product`, those of all products.
    channel:
      $ref: '#/channels/policy.ListInstances'
    reply:
      channel:
        $ref: '#/channels/policy.ListInstances.reply'
  policy.CountInstances:
    action: receive
    description: How many of the selected instances there are of each product, running version and status.
    channel:
      $ref: '#/channels/policy.CountInstances'
    reply:
      channel:
        $ref: '#/channels/policy.CountInstances.reply'
  policy.PreviewWindow:
    action: receive
    description: How a window is read, and its next openings.
    channel:
      $ref: '#/channels/policy.PreviewWindow'
    reply:
      channel:
        $ref: '#/channels/policy.PreviewWindow.reply'
  policy.OnboardInstance:
    action: receive
    description: Install the product for a customer or, with `adopt`, register an instance that already runs.
    channel:
      $ref: '#/channels/policy.OnboardInstance'
    reply:
      channel:
        $ref: '#/channels/policy.OnboardInstance.reply'
  policy.OnboardInstance.queue:
    action: receive
    description: Install the product for a customer or, with `adopt`, register an instance that already runs.
    channel:
      $ref: '#/channels/policy.OnboardInstance.queue'
  policy.UpdateInstance:
    action: receive
    description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
    channel:
      $ref: '#/channels/policy.UpdateInstance'
    reply:
      channel:
        $ref: '#/channels/policy.UpdateInstance.reply'
  policy.UpdateInstance.queue:
    action: receive
    description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
    channel:
      $ref: '#/channels/policy.UpdateInstance.queue'
  policy.PatchInstance:
    action: receive
    description: Change the fields that are given. `labels` and `settings` change key by key, and null removes a
      key.
    channel:
      $ref: '#/channels/policy.PatchInstance'
    reply:
      channel:
        $ref: '#/channels/policy.PatchInstance.reply'
  policy.PatchInstance.queue:
    action: receive
    description: Change the fields that are given. `labels` and `settings` change key by key, and null removes a
      key.
    channel:
      $ref: '#/channels/policy.PatchInstance.queue'
  policy.UpdateInstances:
    action: receive
    description: Change the fields that are given, in every selected instance of a product.
    channel:
      $ref: '#/channels/policy.UpdateInstances'
    reply:
      channel:
        $ref: '#/channels/policy.UpdateInstances.reply'
  policy.UpdateInstances.queue:
    action: receive
    description: Change the fields that are given, in every selected instance of a product.
    channel:
      $ref: '#/channels/policy.UpdateInstances.queue'
  policy.MoveToHelmReleases:
    action: receive
    description: 'Change an instance''s placement from `helm: template` to `release`, and deploy what it runs again.


      Helm takes over the running objects. None is recreated, and no hook runs.'
    channel:
      $ref: '#/channels/policy.MoveToHelmReleases'
    reply:
      channel:
        $ref: '#/channels/policy.MoveToHelmReleases.reply'
  policy.MoveToHelmReleases.queue:
    action: receive
    description: 'Change an instance''s placement from `helm: template` to `release`, and deploy what it runs again.


      Helm takes over the running objects. None is recreated, and no hook runs.'
    channel:
      $ref: '#/channels/policy.MoveToHelmReleases.queue'
  policy.RemoveInstance:
    action: receive
    description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
    channel:
      $ref: '#/channels/policy.RemoveInstance'
    reply:
      channel:
        $ref: '#/channels/policy.RemoveInstance.reply'
  policy.RemoveInstance.queue:
    action: receive
    description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
    channel:
      $ref: '#/channels/policy.RemoveInstance.queue'
  policy.PatchPlacement:
    action: receive
    description: 'Change the fields of an instance''s placement that are given. Null restores a default.


      Deadlines change at once. A new `context` or `site` replaces the one or the other, once an executor has

      found the instance''s own objects through it. Until then, and after a refusal, the instance shows it as

      `placement_check`.'
    channel:
      $ref: '#/channels/policy.PatchPlacement'
    reply:
      channel:
        $ref: '#/channels/policy.PatchPlacement.reply'
  policy.PatchPlacement.queue:
    action: receive
    description: 'Change the fields of an instance''s placement that are given. Null restores a default.


      Deadlines change at once. A new `context` or `site` replaces the one or the other, once an executor has

      found the instance''s own objects through it. Until then, and after a refusal, the instance shows it as

      `placement_check`.'
    channel:
      $ref: '#/channels/policy.PatchPlacement.queue'
  policy.ConfigureProduct:
    action: receive
    description: 'Create a product, or replace its settings.


      If `deprecation_period` or `force_major` is left out, it goes back to its default. The others guard a

      rollout, so one that is left out stays as it is, and only null restores its default.'
    channel:
      $ref: '#/channels/policy.ConfigureProduct'
    reply:
      channel:
        $ref: '#/channels/policy.ConfigureProduct.reply'
  policy.ConfigureProduct.queue:
    action: receive
    description: 'Create a product, or replace its settings.


      If `deprecation_period` or `force_major` is left out, it goes back to its default. The others guard a

      rollout, so one that is left out stays as it is, and only null restores its default.'
    channel:
      $ref: '#/channels/policy.ConfigureProduct.queue'
  policy.PatchProduct:
    action: receive
    description: Change the settings that are given, and create the product if it is new. Null restores a default.
    channel:
      $ref: '#/channels/policy.PatchProduct'
    reply:
      channel:
        $ref: '#/channels/policy.PatchProduct.reply'
  policy.PatchProduct.queue:
    action: receive
    description: Change the settings that are given, and create the product if it is new. Null restores a default.
    channel:
      $ref: '#/channels/policy.PatchProduct.queue'
  policy.SetSupportedVersions:
    action: receive
    description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


      `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

      `GetForecast` with the same `versions`.'
    channel:
      $ref: '#/channels/policy.SetSupportedVersions'
    reply:
      channel:
        $ref: '#/channels/policy.SetSupportedVersions.reply'
  policy.SetSupportedVersions.queue:
    action: receive
    description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


      `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

      `GetForecast` with the same `versions`.'
    channel:
      $ref: '#/channels/policy.SetSupportedVersions.queue'
  policy.ScheduleRemoval:
    action: receive
    description: Announce when a deprecated line leaves the list, and remove it then.
    channel:
      $ref: '#/channels/policy.ScheduleRemoval'
    reply:
      channel:
        $ref: '#/channels/policy.ScheduleRemoval.reply'
  policy.ScheduleRemoval.queue:
    action: receive
    description: Announce when a deprecated line leaves the list, and remove it then.
    channel:
      $ref: '#/channels/policy.ScheduleRemoval.queue'
  policy.ListProducts:
    action: receive
    description: Every product, by name.
    channel:
      $ref: '#/channels/policy.ListProducts'
    reply:
      channel:
        $ref: '#/channels/policy.ListProducts.reply'
  policy.GetSupportedVersions:
    action: receive
    description: A product's supported list, ascending.
    channel:
      $ref: '#/channels/policy.GetSupportedVersions'
    reply:
      channel:
        $ref: '#/channels/policy.GetSupportedVersions.reply'
  policy.DeployProfile:
    action: receive
    description: Roll out the newest revision of a profile. It takes the place of an earlier revision's rollout.
    channel:
      $ref: '#/channels/policy.DeployProfile'
    reply:
      channel:
        $ref: '#/channels/policy.DeployProfile.reply'
  policy.DeployProfile.queue:
    action: receive
    description: Roll out the newest revision of a profile. It takes the place of an earlier revision's rollout.
    channel:
      $ref: '#/channels/policy.DeployProfile.queue'
  policy.PreviewProfileRollout:
    action: receive
    description: 'The dry run of `DeployProfile`: its waves, and how many instances each would take or skip.'
    channel:
      $ref: '#/channels/policy.PreviewProfileRollout'
    reply:
      channel:
        $ref: '#/channels/policy.PreviewProfileRollout.reply'
  policy.AdvanceProfileRollout:
    action: receive
    description: Open the next wave now. In the last wave, make the revision the deployed one now.
    channel:
      $ref: '#/channels/policy.AdvanceProfileRollout'
    reply:
      channel:
        $ref: '#/channels/policy.AdvanceProfileRollout.reply'
  policy.AdvanceProfileRollout.queue:
    action: receive
    description: Open the next wave now. In the last wave, make the revision the deployed one now.
    channel:
      $ref: '#/channels/policy.AdvanceProfileRollout.queue'
  policy.StopProfileRollout:
    action: receive
    description: Give the revision to no more instances. A rollout that has already stopped can still be rolled
      back.
    channel:
      $ref: '#/channels/policy.StopProfileRollout'
    reply:
      channel:
        $ref: '#/channels/policy.StopProfileRollout.reply'
  policy.StopProfileRollout.queue:
    action: receive
    description: Give the revision to no more instances. A rollout that has already stopped can still be rolled
      back.
    channel:
      $ref: '#/channels/policy.StopProfileRollout.queue'
  policy.GetProfileRollout:
    action: receive
    description: How far the latest rollout of a profile has come, wave by wave.
    channel:
      $ref: '#/channels/policy.GetProfileRollout'
    reply:
      channel:
        $ref: '#/channels/policy.GetProfileRollout.reply'
  policy.ListProfileRolloutInstances:
    action: receive
    description: The instances of a profile's latest rollout, by name.
    channel:
      $ref: '#/channels/policy.ListProfileRolloutInstances'
    reply:
      channel:
        $ref: '#/channels/policy.ListProfileRolloutInstances.reply'
  policy.PauseVersion:
    action: receive
    description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
    channel:
      $ref: '#/channels/policy.PauseVersion'
    reply:
      channel:
        $ref: '#/channels/policy.PauseVersion.reply'
  policy.PauseVersion.queue:
    action: receive
    description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
    channel:
      $ref: '#/channels/policy.PauseVersion.queue'
  policy.ResumeVersion:
    action: receive
    description: Lift a version's pause, and count its failures from zero.
    channel:
      $ref: '#/channels/policy.ResumeVersion'
    reply:
      channel:
        $ref: '#/channels/policy.ResumeVersion.reply'
  policy.ResumeVersion.queue:
    action: receive
    description: Lift a version's pause, and count its failures from zero.
    channel:
      $ref: '#/channels/policy.ResumeVersion.queue'
  policy.GetRollouts:
    action: receive
    description: How far each supported version of a product has come, and how its slots are used.
    channel:
      $ref: '#/channels/policy.GetRollouts'
    reply:
      channel:
        $ref: '#/channels/policy.GetRollouts.reply'
  policy.StartTrial:
    action: receive
    description: 'Offer a published version to ordered waves of instances. Nobody else is told.


      An open trial of a lower version of the same line is superseded.'
    channel:
      $ref: '#/channels/policy.StartTrial'
    reply:
      channel:
        $ref: '#/channels/policy.StartTrial.reply'
  policy.StartTrial.queue:
    action: receive
    description: 'Offer a published version to ordered waves of instances. Nobody else is told.


      An open trial of a lower version of the same line is superseded.'
    channel:
      $ref: '#/channels/policy.StartTrial.queue'
  policy.AdvanceTrial:
    action: receive
    description: Open the next wave now, whether or not the present one has soaked.
    channel:
      $ref: '#/channels/policy.AdvanceTrial'
    reply:
      channel:
        $ref: '#/channels/policy.AdvanceTrial.reply'
  policy.AdvanceTrial.queue:
    action: receive
    description: Open the next wave now, whether or not the present one has soaked.
    channel:
      $ref: '#/channels/policy.AdvanceTrial.queue'
  policy.PromoteTrial:
    action: receive
    description: Put the version of an open trial on the supported list, by the usual rules.
    channel:
      $ref: '#/channels/policy.PromoteTrial'
    reply:
      channel:
        $ref: '#/channels/policy.PromoteTrial.reply'
  policy.PromoteTrial.queue:
    action: receive
    description: Put the version of an open trial on the supported list, by the usual rules.
    channel:
      $ref: '#/channels/policy.PromoteTrial.queue'
  policy.StopTrial:
    action: receive
    description: Start no more upgrades to the version. A trial that has already stopped can still be rolled back.
    channel:
      $ref: '#/channels/policy.StopTrial'
    reply:
      channel:
        $ref: '#/channels/policy.StopTrial.reply'
  policy.StopTrial.queue:
    action: receive
    description: Start no more upgrades to the version. A trial that has already stopped can still be rolled back.
    channel:
      $ref: '#/channels/policy.StopTrial.queue'
  policy.GetTrial:
    action: receive
    description: How far a trial has come, wave by wave.
    channel:
      $ref: '#/channels/policy.GetTrial'
    reply:
      channel:
        $ref: '#/channels/policy.GetTrial.reply'
  policy.ListTrials:
    action: receive
    description: A product's open trials and the last twenty that ended, newest first.
    channel:
      $ref: '#/channels/policy.ListTrials'
    reply:
      channel:
        $ref: '#/channels/policy.ListTrials.reply'
  policy.ListTrialInstances:
    action: receive
    description: The instances of a trial, by name.
    channel:
      $ref: '#/channels/policy.ListTrialInstances'
    reply:
      channel:
        $ref: '#/channels/policy.ListTrialInstances.reply'
  policy.PreviewPromotion:
    action: receive
    description: 'The dry run of `PromoteTrial`: the new list, and each step that the fleet would then take.'
    channel:
      $ref: '#/channels/policy.PreviewPromotion'
    reply:
      channel:
        $ref: '#/channels/policy.PreviewPromotion.reply'
  policy.RequestUpgrade:
    action: receive
    description: 'Take the next step of the path: now, in the next window, or at a given time.'
    channel:
      $ref: '#/channels/policy.RequestUpgrade'
    reply:
      channel:
        $ref: '#/channels/policy.RequestUpgrade.reply'
  policy.RequestUpgrade.queue:
    action: receive
    description: 'Take the next step of the path: now, in the next window, or at a given time.'
    channel:
      $ref: '#/channels/policy.RequestUpgrade.queue'
  policy.CancelUpgrade:
    action: receive
    description: Withdraw a requested upgrade that has not started.
    channel:
      $ref: '#/channels/policy.CancelUpgrade'
    reply:
      channel:
        $ref: '#/channels/policy.CancelUpgrade.reply'
  policy.CancelUpgrade.queue:
    action: receive
    description: Withdraw a requested upgrade that has not started.
    channel:
      $ref: '#/channels/policy.CancelUpgrade.queue'
  policy.WithdrawVersion:
    action: receive
    description: 'Take a version back for good. No instance starts toward it again.


      Its line falls back to its previous patch, or leaves the list if it has none. Send it again with

      `roll_back` to add that later. `ListAffectedInstances` says what it means for each instance.'
    channel:
      $ref: '#/channels/policy.WithdrawVersion'
    reply:
      channel:
        $ref: '#/channels/policy.WithdrawVersion.reply'
  policy.WithdrawVersion.queue:
    action: receive
    description: 'Take a version back for good. No instance starts toward it again.


      Its line falls back to its previous patch, or leaves the list if it has none. Send it again with

      `roll_back` to add that later. `ListAffectedInstances` says what it means for each instance.'
    channel:
      $ref: '#/channels/policy.WithdrawVersion.queue'
  policy.ListWithdrawals:
    action: receive
    description: A product's withdrawn versions, ascending.
    channel:
      $ref: '#/channels/policy.ListWithdrawals'
    reply:
      channel:
        $ref: '#/channels/policy.ListWithdrawals.reply'
  policy.ListAffectedInstances:
    action: receive
    description: 'The instances that run a version or are moving to it, by name, as they stand once it is withdrawn.


      stage''s `PreviewRollbacks` says which of them can go back.'
    channel:
      $ref: '#/channels/policy.ListAffectedInstances'
    reply:
      channel:
        $ref: '#/channels/policy.ListAffectedInstances.reply'
  policy.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/policy.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/policy.ReadEvents.reply'
  policy.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/policy.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/policy.SearchEvents.reply'
  policy.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/policy.CatchUp'
    reply:
      channel:
        $ref: '#/channels/policy.CatchUp.reply'
  policy.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/policy.GetStatus'
    reply:
      channel:
        $ref: '#/channels/policy.GetStatus.reply'
  policy.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/policy.Resume'
    reply:
      channel:
        $ref: '#/channels/policy.Resume.reply'
  policy.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/policy.Resume.queue'
  policy.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/policy.ListParked'
    reply:
      channel:
        $ref: '#/channels/policy.ListParked.reply'
  policy.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/policy.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/policy.ReplayParked.reply'
  policy.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/policy.ReplayParked.queue'
  policy.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/policy.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/policy.DiscardParked.reply'
  policy.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/policy.DiscardParked.queue'
  policy.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/policy.GetKeys'
    reply:
      channel:
        $ref: '#/channels/policy.GetKeys.reply'
  policy.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/policy.RotateKey'
    reply:
      channel:
        $ref: '#/channels/policy.RotateKey.reply'
  policy.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/policy.RotateKey.queue'
  policy.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/policy.FindMarks'
    reply:
      channel:
        $ref: '#/channels/policy.FindMarks.reply'
  policy.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/policy.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/policy.ReadMarks.reply'
  config.GetChartValues:
    action: receive
    description: The values of an instance whose release is a plain chart, as YAML for an editor.
    channel:
      $ref: '#/channels/config.GetChartValues'
    reply:
      channel:
        $ref: '#/channels/config.GetChartValues.reply'
  config.SetEditablePaths:
    action: receive
    description: Replace the list of paths that customers may edit. A path includes everything under it.
    channel:
      $ref: '#/channels/config.SetEditablePaths'
    reply:
      channel:
        $ref: '#/channels/config.SetEditablePaths.reply'
  config.SetEditablePaths.queue:
    action: receive
    description: Replace the list of paths that customers may edit. A path includes everything under it.
    channel:
      $ref: '#/channels/config.SetEditablePaths.queue'
  config.GetEditablePaths:
    action: receive
    description: The paths of a product's chart that customers may edit. There are none at first.
    channel:
      $ref: '#/channels/config.GetEditablePaths'
    reply:
      channel:
        $ref: '#/channels/config.GetEditablePaths.reply'
  config.SaveProfile:
    action: receive
    description: 'Add a revision to a profile, or create it. What is left out stays as it is.


      The fields that give values work as those of `SaveConfig`.'
    channel:
      $ref: '#/channels/config.SaveProfile'
    reply:
      channel:
        $ref: '#/channels/config.SaveProfile.reply'
  config.PlanValues:
    action: receive
    description: 'A dry run of `SaveConfig` with `declared`, on the app version that is deployed or being deployed.


      It changes nothing. It is a command because it carries secrets, and tells whether they are the saved ones.

      A `conflict` means that the values cannot be saved yet, as when the release is not published.'
    channel:
      $ref: '#/channels/config.PlanValues'
    reply:
      channel:
        $ref: '#/channels/config.PlanValues.reply'
  config.PlanProfile:
    action: receive
    description: A dry run of `SaveProfile`. Like `PlanValues`, it is a command that changes nothing.
    channel:
      $ref: '#/channels/config.PlanProfile'
    reply:
      channel:
        $ref: '#/channels/config.PlanProfile.reply'
  config.GetOwnValues:
    action: receive
    description: The values that were set for this instance, in the app version that is deployed or being deployed.
    channel:
      $ref: '#/channels/config.GetOwnValues'
    reply:
      channel:
        $ref: '#/channels/config.GetOwnValues.reply'
  config.InstallWhenReady:
    action: receive
    description: Let an instance that was onboarded with `deploy=false` install, once it has its required values.
    channel:
      $ref: '#/channels/config.InstallWhenReady'
    reply:
      channel:
        $ref: '#/channels/config.InstallWhenReady.reply'
  config.InstallWhenReady.queue:
    action: receive
    description: Let an instance that was onboarded with `deploy=false` install, once it has its required values.
    channel:
      $ref: '#/channels/config.InstallWhenReady.queue'
  config.DeployVersion:
    action: receive
    description: Deploy the current revision of an app version of the desired or the running release.
    channel:
      $ref: '#/channels/config.DeployVersion'
    reply:
      channel:
        $ref: '#/channels/config.DeployVersion.reply'
  config.DeployVersion.queue:
    action: receive
    description: Deploy the current revision of an app version of the desired or the running release.
    channel:
      $ref: '#/channels/config.DeployVersion.queue'
  config.FetchBundle:
    action: receive
    description: The rendered manifests of a deployment, secrets included.
    channel:
      $ref: '#/channels/config.FetchBundle'
    reply:
      channel:
        $ref: '#/channels/config.FetchBundle.reply'
  config.FetchBundle.target:
    action: receive
    description: The rendered manifests of a deployment, secrets included.
    channel:
      $ref: '#/channels/config.FetchBundle.target'
    reply:
      channel:
        $ref: '#/channels/config.FetchBundle.reply'
  config.FetchDraft:
    action: receive
    description: The manifests that deploying a revision would give, secrets included, for an executor's dry run.
    channel:
      $ref: '#/channels/config.FetchDraft'
    reply:
      channel:
        $ref: '#/channels/config.FetchDraft.reply'
  config.FetchDraft.target:
    action: receive
    description: The manifests that deploying a revision would give, secrets included, for an executor's dry run.
    channel:
      $ref: '#/channels/config.FetchDraft.target'
    reply:
      channel:
        $ref: '#/channels/config.FetchDraft.reply'
  config.AdoptHelmValues:
    action: receive
    description: 'Give an adopted instance the user-supplied values of its live Helm release, as its first revision.


      Its config cannot be changed or deployed until they have come. Sent again, this changes nothing.'
    channel:
      $ref: '#/channels/config.AdoptHelmValues'
    reply:
      channel:
        $ref: '#/channels/config.AdoptHelmValues.reply'
  config.AdoptHelmValues.target:
    action: receive
    description: 'Give an adopted instance the user-supplied values of its live Helm release, as its first revision.


      Its config cannot be changed or deployed until they have come. Sent again, this changes nothing.'
    channel:
      $ref: '#/channels/config.AdoptHelmValues.target'
    reply:
      channel:
        $ref: '#/channels/config.AdoptHelmValues.reply'
  config.GetConfigForm:
    action: receive
    description: The schema, resolved against the chosen app version's values, for a form to be built from.
    channel:
      $ref: '#/channels/config.GetConfigForm'
    reply:
      channel:
        $ref: '#/channels/config.GetConfigForm.reply'
  config.PreviewConfig:
    action: receive
    description: What a newer release adds, drops and requires. With no `version`, that is the instance's next step.
    channel:
      $ref: '#/channels/config.PreviewConfig'
    reply:
      channel:
        $ref: '#/channels/config.PreviewConfig.reply'
  config.RevealConfig:
    action: receive
    description: As `GetConfig`, with the secrets in the clear.
    channel:
      $ref: '#/channels/config.RevealConfig'
    reply:
      channel:
        $ref: '#/channels/config.RevealConfig.reply'
  config.GetConfig:
    action: receive
    description: The values in effect, with secrets masked.
    channel:
      $ref: '#/channels/config.GetConfig'
    reply:
      channel:
        $ref: '#/channels/config.GetConfig.reply'
  config.GetValueChanges:
    action: receive
    description: 'For the audit trail: the values before and after a save or a restore, with secrets masked.'
    channel:
      $ref: '#/channels/config.GetValueChanges'
    reply:
      channel:
        $ref: '#/channels/config.GetValueChanges.reply'
  config.ListVersions:
    action: receive
    description: An instance's app versions, oldest first, then the newer releases that are pending.
    channel:
      $ref: '#/channels/config.ListVersions'
    reply:
      channel:
        $ref: '#/channels/config.ListVersions.reply'
  config.ListConfigHistory:
    action: receive
    description: An app version's revisions, oldest first.
    channel:
      $ref: '#/channels/config.ListConfigHistory'
    reply:
      channel:
        $ref: '#/channels/config.ListConfigHistory.reply'
  config.DiffConfig:
    action: receive
    description: 'Unified diffs of the values and of the rendered YAML, between any two revisions.


      If `from` is the revision that runs, it is rendered with the settings that it was deployed with. If `to`

      has no `config_sequence`, it has the profiles that a deployment would give it.'
    channel:
      $ref: '#/channels/config.DiffConfig'
    reply:
      channel:
        $ref: '#/channels/config.DiffConfig.reply'
  config.PrepareVersion:
    action: receive
    description: Make the app version of a newer release early, so that it can be configured before the upgrade.
    channel:
      $ref: '#/channels/config.PrepareVersion'
    reply:
      channel:
        $ref: '#/channels/config.PrepareVersion.reply'
  config.PrepareVersion.queue:
    action: receive
    description: Make the app version of a newer release early, so that it can be configured before the upgrade.
    channel:
      $ref: '#/channels/config.PrepareVersion.queue'
  config.RestoreConfig:
    action: receive
    description: Make an earlier revision the current one.
    channel:
      $ref: '#/channels/config.RestoreConfig'
    reply:
      channel:
        $ref: '#/channels/config.RestoreConfig.reply'
  config.RestoreConfig.queue:
    action: receive
    description: Make an earlier revision the current one.
    channel:
      $ref: '#/channels/config.RestoreConfig.queue'
  config.SaveConfig:
    action: receive
    description: Add a revision to the chosen app version or, with no choice, start a new one from the latest.
    channel:
      $ref: '#/channels/config.SaveConfig'
    reply:
      channel:
        $ref: '#/channels/config.SaveConfig.reply'
  config.UploadVersion:
    action: receive
    description: Save the `config.yaml`, or for a plain chart the `values.yaml`, of a downloaded archive.
    channel:
      $ref: '#/channels/config.UploadVersion'
    reply:
      channel:
        $ref: '#/channels/config.UploadVersion.reply'
  config.PreviewChange:
    action: receive
    description: A dry run of one command, with its diff. It changes nothing, and is a command as it carries secrets.
    channel:
      $ref: '#/channels/config.PreviewChange'
    reply:
      channel:
        $ref: '#/channels/config.PreviewChange.reply'
  config.ExtractProfile:
    action: receive
    description: 'Create a profile from the values that instances have in common.


      When an instance takes the profile, its own copies of these values go, and its manifests stay the same.'
    channel:
      $ref: '#/channels/config.ExtractProfile'
    reply:
      channel:
        $ref: '#/channels/config.ExtractProfile.reply'
  config.ExtractProfile.queue:
    action: receive
    description: 'Create a profile from the values that instances have in common.


      When an instance takes the profile, its own copies of these values go, and its manifests stay the same.'
    channel:
      $ref: '#/channels/config.ExtractProfile.queue'
  config.RestoreProfile:
    action: receive
    description: Add a revision with the values, scope and priority of an earlier one.
    channel:
      $ref: '#/channels/config.RestoreProfile'
    reply:
      channel:
        $ref: '#/channels/config.RestoreProfile.reply'
  config.RestoreProfile.queue:
    action: receive
    description: Add a revision with the values, scope and priority of an earlier one.
    channel:
      $ref: '#/channels/config.RestoreProfile.queue'
  config.RemoveProfile:
    action: receive
    description: Add a revision that is for no instance. Instances keep the profile's values until that is deployed.
    channel:
      $ref: '#/channels/config.RemoveProfile'
    reply:
      channel:
        $ref: '#/channels/config.RemoveProfile.reply'
  config.RemoveProfile.queue:
    action: receive
    description: Add a revision that is for no instance. Instances keep the profile's values until that is deployed.
    channel:
      $ref: '#/channels/config.RemoveProfile.queue'
  config.GetProfile:
    action: receive
    description: A revision of a profile, by default the newest, with secrets masked.
    channel:
      $ref: '#/channels/config.GetProfile'
    reply:
      channel:
        $ref: '#/channels/config.GetProfile.reply'
  config.ListProfiles:
    action: receive
    description: The newest revision of each profile, by name. A removed one is listed until its removal is deployed.
    channel:
      $ref: '#/channels/config.ListProfiles'
    reply:
      channel:
        $ref: '#/channels/config.ListProfiles.reply'
  config.ListProfileHistory:
    action: receive
    description: A profile's revisions, oldest first.
    channel:
      $ref: '#/channels/config.ListProfileHistory'
    reply:
      channel:
        $ref: '#/channels/config.ListProfileHistory.reply'
  config.DiffProfile:
    action: receive
    description: Compare the scope and the values of two revisions. `PreviewProfile` compares manifests.
    channel:
      $ref: '#/channels/config.DiffProfile'
    reply:
      channel:
        $ref: '#/channels/config.DiffProfile.reply'
  config.PreviewProfile:
    action: receive
    description: Whom deploying a revision would change, and how. It examines `MAX_PREVIEWED_INSTANCES` at a time.
    channel:
      $ref: '#/channels/config.PreviewProfile'
    reply:
      channel:
        $ref: '#/channels/config.PreviewProfile.reply'
  config.FindCommonValues:
    action: receive
    description: The values that every selected instance has set itself, to the same value. A list counts as a whole.
    channel:
      $ref: '#/channels/config.FindCommonValues'
    reply:
      channel:
        $ref: '#/channels/config.FindCommonValues.reply'
  config.PublishRelease:
    action: receive
    description: 'Store a release for good. `files` are relative to `upstream/`.


      For a plain chart they are the chart''s files, with `Chart.yaml` at the top, or its package alone.'
    channel:
      $ref: '#/channels/config.PublishRelease'
    reply:
      channel:
        $ref: '#/channels/config.PublishRelease.reply'
  config.GetRelease:
    action: receive
    description: One release, with its notes and what pins it.
    channel:
      $ref: '#/channels/config.GetRelease'
    reply:
      channel:
        $ref: '#/channels/config.GetRelease.reply'
  config.ListReleases:
    action: receive
    description: 'The releases of a product or, with none named, of all: by product, and then by ascending version.'
    channel:
      $ref: '#/channels/config.ListReleases'
    reply:
      channel:
        $ref: '#/channels/config.ListReleases.reply'
  config.FindReleaseOfChart:
    action: receive
    description: Which version of a product an instance runs, if its Helm release has this chart.
    channel:
      $ref: '#/channels/config.FindReleaseOfChart'
    reply:
      channel:
        $ref: '#/channels/config.FindReleaseOfChart.reply'
  config.DownloadVersion:
    action: receive
    description: An app version as a KOTS archive. It is a command, since it can reveal secrets.
    channel:
      $ref: '#/channels/config.DownloadVersion'
    reply:
      channel:
        $ref: '#/channels/config.DownloadVersion.reply'
  config.ExplainConfig:
    action: receive
    description: Each value's source and what it overrides. It names profiles, so it is not for customers.
    channel:
      $ref: '#/channels/config.ExplainConfig'
    reply:
      channel:
        $ref: '#/channels/config.ExplainConfig.reply'
  config.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/config.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/config.ReadEvents.reply'
  config.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/config.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/config.SearchEvents.reply'
  config.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/config.CatchUp'
    reply:
      channel:
        $ref: '#/channels/config.CatchUp.reply'
  config.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/config.GetStatus'
    reply:
      channel:
        $ref: '#/channels/config.GetStatus.reply'
  config.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/config.Resume'
    reply:
      channel:
        $ref: '#/channels/config.Resume.reply'
  config.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/config.Resume.queue'
  config.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/config.ListParked'
    reply:
      channel:
        $ref: '#/channels/config.ListParked.reply'
  config.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/config.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/config.ReplayParked.reply'
  config.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/config.ReplayParked.queue'
  config.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/config.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/config.DiscardParked.reply'
  config.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/config.DiscardParked.queue'
  config.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/config.GetKeys'
    reply:
      channel:
        $ref: '#/channels/config.GetKeys.reply'
  config.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/config.RotateKey'
    reply:
      channel:
        $ref: '#/channels/config.RotateKey.reply'
  config.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/config.RotateKey.queue'
  config.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/config.FindMarks'
    reply:
      channel:
        $ref: '#/channels/config.FindMarks.reply'
  config.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/config.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/config.ReadMarks.reply'
  stage.CheckAdoption:
    action: receive
    description: Compare an adopted instance's record with its live objects again. `GetStage` shows the result.
    channel:
      $ref: '#/channels/stage.CheckAdoption'
    reply:
      channel:
        $ref: '#/channels/stage.CheckAdoption.reply'
  stage.CheckAdoption.queue:
    action: receive
    description: Compare an adopted instance's record with its live objects again. `GetStage` shows the result.
    channel:
      $ref: '#/channels/stage.CheckAdoption.queue'
  stage.RecordHeartbeats:
    action: receive
    description: Note that these agents are heard, and say what each should do. The gateway sends this.
    channel:
      $ref: '#/channels/stage.RecordHeartbeats'
    reply:
      channel:
        $ref: '#/channels/stage.RecordHeartbeats.reply'
  stage.IdentifySite:
    action: receive
    description: Which site has this token, if any has. The gateway sends this.
    channel:
      $ref: '#/channels/stage.IdentifySite'
    reply:
      channel:
        $ref: '#/channels/stage.IdentifySite.reply'
  stage.DescribeSite:
    action: receive
    description: Record what a site's agent says of itself. It sends this when it starts, and on any change.
    channel:
      $ref: '#/channels/stage.DescribeSite'
    reply:
      channel:
        $ref: '#/channels/stage.DescribeSite.reply'
  stage.AllowDryRun:
    action: receive
    description: Let the agent of an instance's site fetch this draft for a short while. The gateway sends this.
    channel:
      $ref: '#/channels/stage.AllowDryRun'
    reply:
      channel:
        $ref: '#/channels/stage.AllowDryRun.reply'
  stage.CheckExecutorAccess:
    action: receive
    description: Refuse unless an executor that is limited to `target` needs this just now. config sends this.
    channel:
      $ref: '#/channels/stage.CheckExecutorAccess'
    reply:
      channel:
        $ref: '#/channels/stage.CheckExecutorAccess.reply'
  stage.CompareTargets:
    action: receive
    description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
    channel:
      $ref: '#/channels/stage.CompareTargets'
    reply:
      channel:
        $ref: '#/channels/stage.CompareTargets.reply'
  stage.CompareTargets.queue:
    action: receive
    description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
    channel:
      $ref: '#/channels/stage.CompareTargets.queue'
  stage.ListComparisons:
    action: receive
    description: What `CompareTargets` has found since the last restore, for the targets that are not the `same`.
    channel:
      $ref: '#/channels/stage.ListComparisons'
    reply:
      channel:
        $ref: '#/channels/stage.ListComparisons.reply'
  stage.GetHealth:
    action: receive
    description: An instance's health with each signal behind it, its drifted fields, and its verification.
    channel:
      $ref: '#/channels/stage.GetHealth'
    reply:
      channel:
        $ref: '#/channels/stage.GetHealth.reply'
  stage.ReportHealth:
    action: receive
    description: Say how an instance is, from any monitor or executor. The worst of all sources counts.
    channel:
      $ref: '#/channels/stage.ReportHealth'
    reply:
      channel:
        $ref: '#/channels/stage.ReportHealth.reply'
  stage.ReportHealth.target:
    action: receive
    description: Say how an instance is, from any monitor or executor. The worst of all sources counts.
    channel:
      $ref: '#/channels/stage.ReportHealth.target'
    reply:
      channel:
        $ref: '#/channels/stage.ReportHealth.reply'
  stage.ReportHealth.queue:
    action: receive
    description: Say how an instance is, from any monitor or executor. The worst of all sources counts.
    channel:
      $ref: '#/channels/stage.ReportHealth.queue'
  stage.ForgetHealthSource:
    action: receive
    description: Drop a source that will report no more, so that its silence does not keep the instance `unknown`.
    channel:
      $ref: '#/channels/stage.ForgetHealthSource'
    reply:
      channel:
        $ref: '#/channels/stage.ForgetHealthSource.reply'
  stage.ForgetHealthSource.queue:
    action: receive
    description: Drop a source that will report no more, so that its silence does not keep the instance `unknown`.
    channel:
      $ref: '#/channels/stage.ForgetHealthSource.queue'
  stage.ReportDrift:
    action: receive
    description: 'For a custom executor: say how the live objects differ from a StageVersion. Empty means not at
      all.'
    channel:
      $ref: '#/channels/stage.ReportDrift'
    reply:
      channel:
        $ref: '#/channels/stage.ReportDrift.reply'
  stage.ReportDrift.target:
    action: receive
    description: 'For a custom executor: say how the live objects differ from a StageVersion. Empty means not at
      all.'
    channel:
      $ref: '#/channels/stage.ReportDrift.target'
    reply:
      channel:
        $ref: '#/channels/stage.ReportDrift.reply'
  stage.ReportDrift.queue:
    action: receive
    description: 'For a custom executor: say how the live objects differ from a StageVersion. Empty means not at
      all.'
    channel:
      $ref: '#/channels/stage.ReportDrift.queue'
  stage.SetHealthCheck:
    action: receive
    description: Add a Prometheus check to a product, or replace the one of the same name.
    channel:
      $ref: '#/channels/stage.SetHealthCheck'
    reply:
      channel:
        $ref: '#/channels/stage.SetHealthCheck.reply'
  stage.RemoveHealthCheck:
    action: receive
    description: Stop a Prometheus check. Its signal no longer counts.
    channel:
      $ref: '#/channels/stage.RemoveHealthCheck'
    reply:
      channel:
        $ref: '#/channels/stage.RemoveHealthCheck.reply'
  stage.RemoveHealthCheck.queue:
    action: receive
    description: Stop a Prometheus check. Its signal no longer counts.
    channel:
      $ref: '#/channels/stage.RemoveHealthCheck.queue'
  stage.ListHealthChecks:
    action: receive
    description: A product's Prometheus checks, without their credentials.
    channel:
      $ref: '#/channels/stage.ListHealthChecks'
    reply:
      channel:
        $ref: '#/channels/stage.ListHealthChecks.reply'
  stage.ObserveCluster:
    action: receive
    description: 'Take or renew the lease on observing a cluster, and learn which of its instances have changed.


      Another observer may take a lease that has run out. If none has 30 seconds later, the cluster is dark.'
    channel:
      $ref: '#/channels/stage.ObserveCluster'
    reply:
      channel:
        $ref: '#/channels/stage.ObserveCluster.reply'
  stage.ReportObservations:
    action: receive
    description: 'Report a batch of changes. If it is not `accepted`, the token is stale: send `ObserveCluster`.'
    channel:
      $ref: '#/channels/stage.ReportObservations'
    reply:
      channel:
        $ref: '#/channels/stage.ReportObservations.reply'
  stage.FetchHealthChecks:
    action: receive
    description: The Prometheus checks that apply to a cluster's instances, with credentials. It needs the lease.
    channel:
      $ref: '#/channels/stage.FetchHealthChecks'
    reply:
      channel:
        $ref: '#/channels/stage.FetchHealthChecks.reply'
  stage.ReportProgress:
    action: receive
    description: Say why claimed work is waiting, such as for an image that cannot be pulled. Send only changes.
    channel:
      $ref: '#/channels/stage.ReportProgress'
    reply:
      channel:
        $ref: '#/channels/stage.ReportProgress.reply'
  stage.ReportProgress.target:
    action: receive
    description: Say why claimed work is waiting, such as for an image that cannot be pulled. Send only changes.
    channel:
      $ref: '#/channels/stage.ReportProgress.target'
    reply:
      channel:
        $ref: '#/channels/stage.ReportProgress.reply'
  stage.RollBack:
    action: receive
    description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


      By default that is the last one active before the desired one: after a failure, the one that still is.'
    channel:
      $ref: '#/channels/stage.RollBack'
    reply:
      channel:
        $ref: '#/channels/stage.RollBack.reply'
  stage.RollBack.queue:
    action: receive
    description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


      By default that is the last one active before the desired one: after a failure, the one that still is.'
    channel:
      $ref: '#/channels/stage.RollBack.queue'
  stage.RetryStage:
    action: receive
    description: Make a new attempt at the step that failed.
    channel:
      $ref: '#/channels/stage.RetryStage'
    reply:
      channel:
        $ref: '#/channels/stage.RetryStage.reply'
  stage.RetryStage.queue:
    action: receive
    description: Make a new attempt at the step that failed.
    channel:
      $ref: '#/channels/stage.RetryStage.queue'
  stage.ConfirmActivation:
    action: receive
    description: Report whether the exported files were applied, for a placement with `confirm`.
    channel:
      $ref: '#/channels/stage.ConfirmActivation'
    reply:
      channel:
        $ref: '#/channels/stage.ConfirmActivation.reply'
  stage.ConfirmActivation.queue:
    action: receive
    description: Report whether the exported files were applied, for a placement with `confirm`.
    channel:
      $ref: '#/channels/stage.ConfirmActivation.queue'
  stage.AcquireUsage:
    action: receive
    description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
    channel:
      $ref: '#/channels/stage.AcquireUsage'
    reply:
      channel:
        $ref: '#/channels/stage.AcquireUsage.reply'
  stage.AcquireUsage.queue:
    action: receive
    description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
    channel:
      $ref: '#/channels/stage.AcquireUsage.queue'
  stage.ReleaseUsage:
    action: receive
    description: Give up a usage.
    channel:
      $ref: '#/channels/stage.ReleaseUsage'
    reply:
      channel:
        $ref: '#/channels/stage.ReleaseUsage.reply'
  stage.ReleaseUsage.queue:
    action: receive
    description: Give up a usage.
    channel:
      $ref: '#/channels/stage.ReleaseUsage.queue'
  stage.RevealFailure:
    action: receive
    description: What the executor saw when a StageVersion last failed. A command, since a log can echo secrets.
    channel:
      $ref: '#/channels/stage.RevealFailure'
    reply:
      channel:
        $ref: '#/channels/stage.RevealFailure.reply'
  stage.GetStageVersion:
    action: receive
    description: 'One StageVersion: by default the desired one.'
    channel:
      $ref: '#/channels/stage.GetStageVersion'
    reply:
      channel:
        $ref: '#/channels/stage.GetStageVersion.reply'
  stage.ListMigrations:
    action: receive
    description: An instance's migration ledger, in the order of first tries.
    channel:
      $ref: '#/channels/stage.ListMigrations'
    reply:
      channel:
        $ref: '#/channels/stage.ListMigrations.reply'
  stage.GetStage:
    action: receive
    description: Which StageVersion is desired, and which is active.
    channel:
      $ref: '#/channels/stage.GetStage'
    reply:
      channel:
        $ref: '#/channels/stage.GetStage.reply'
  stage.ListStageVersions:
    action: receive
    description: An instance's whole deployment history, oldest first.
    channel:
      $ref: '#/channels/stage.ListStageVersions'
    reply:
      channel:
        $ref: '#/channels/stage.ListStageVersions.reply'
  stage.NoteLogsRead:
    action: receive
    description: Log `SecretRevealed` for the deployer, which has no log. It cannot vouch for the reader's name.
    channel:
      $ref: '#/channels/stage.NoteLogsRead'
    reply:
      channel:
        $ref: '#/channels/stage.NoteLogsRead.reply'
  stage.FetchStanding:
    action: receive
    description: 'Where an instance is placed, and what it runs: what an executor needs for a dry run.'
    channel:
      $ref: '#/channels/stage.FetchStanding'
    reply:
      channel:
        $ref: '#/channels/stage.FetchStanding.reply'
  stage.FetchStanding.target:
    action: receive
    description: 'Where an instance is placed, and what it runs: what an executor needs for a dry run.'
    channel:
      $ref: '#/channels/stage.FetchStanding.target'
    reply:
      channel:
        $ref: '#/channels/stage.FetchStanding.reply'
  stage.PreviewRollbacks:
    action: receive
    description: Where each of these instances would go back to, or why it cannot.
    channel:
      $ref: '#/channels/stage.PreviewRollbacks'
    reply:
      channel:
        $ref: '#/channels/stage.PreviewRollbacks.reply'
  stage.AddSite:
    action: receive
    description: Add a site, and admit the agent that presents the token with this `digest`.
    channel:
      $ref: '#/channels/stage.AddSite'
    reply:
      channel:
        $ref: '#/channels/stage.AddSite.reply'
  stage.AddSite.queue:
    action: receive
    description: Add a site, and admit the agent that presents the token with this `digest`.
    channel:
      $ref: '#/channels/stage.AddSite.queue'
  stage.RotateSiteToken:
    action: receive
    description: Give a site a new token, which reads its instances' bundles. The old one stops at once.
    channel:
      $ref: '#/channels/stage.RotateSiteToken'
    reply:
      channel:
        $ref: '#/channels/stage.RotateSiteToken.reply'
  stage.RotateSiteToken.queue:
    action: receive
    description: Give a site a new token, which reads its instances' bundles. The old one stops at once.
    channel:
      $ref: '#/channels/stage.RotateSiteToken.queue'
  stage.RevokeSiteToken:
    action: receive
    description: Shut a site's agent out now, until `RotateSiteToken`. The site and its instances stay.
    channel:
      $ref: '#/channels/stage.RevokeSiteToken'
    reply:
      channel:
        $ref: '#/channels/stage.RevokeSiteToken.reply'
  stage.RevokeSiteToken.queue:
    action: receive
    description: Shut a site's agent out now, until `RotateSiteToken`. The site and its instances stay.
    channel:
      $ref: '#/channels/stage.RevokeSiteToken.queue'
  stage.RemoveSite:
    action: receive
    description: Remove a site that has no instances. Its token stops at once.
    channel:
      $ref: '#/channels/stage.RemoveSite'
    reply:
      channel:
        $ref: '#/channels/stage.RemoveSite.reply'
  stage.RemoveSite.queue:
    action: receive
    description: Remove a site that has no instances. Its token stops at once.
    channel:
      $ref: '#/channels/stage.RemoveSite.queue'
  stage.GetSite:
    action: receive
    description: A site's state, what its agent has said, and its instances.
    channel:
      $ref: '#/channels/stage.GetSite'
    reply:
      channel:
        $ref: '#/channels/stage.GetSite.reply'
  stage.ListSites:
    action: receive
    description: The sites, by name.
    channel:
      $ref: '#/channels/stage.ListSites'
    reply:
      channel:
        $ref: '#/channels/stage.ListSites.reply'
  stage.ClaimWork:
    action: receive
    description: Take the work that has waited longest. It is handed out again if its lease runs out.
    channel:
      $ref: '#/channels/stage.ClaimWork'
    reply:
      channel:
        $ref: '#/channels/stage.ClaimWork.reply'
  stage.ClaimTargetWork:
    action: receive
    description: 'Like `ClaimWork`, for the targets that `ClaimWork` does not serve, such as `helm`.


      Its subject ends with the target, as in `fleetline.work.stage.ClaimTargetWork.helm`, so that NATS can

      authorise each target by itself.'
    channel:
      $ref: '#/channels/stage.ClaimTargetWork'
    reply:
      channel:
        $ref: '#/channels/stage.ClaimTargetWork.reply'
  stage.ExtendLease:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/stage.ExtendLease'
    reply:
      channel:
        $ref: '#/channels/stage.ExtendLease.reply'
  stage.ExtendLease.target:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/stage.ExtendLease.target'
    reply:
      channel:
        $ref: '#/channels/stage.ExtendLease.reply'
  stage.ReportWork:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/stage.ReportWork'
    reply:
      channel:
        $ref: '#/channels/stage.ReportWork.reply'
  stage.ReportWork.target:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/stage.ReportWork.target'
    reply:
      channel:
        $ref: '#/channels/stage.ReportWork.reply'
  stage.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/stage.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/stage.ReadEvents.reply'
  stage.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/stage.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/stage.SearchEvents.reply'
  stage.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/stage.CatchUp'
    reply:
      channel:
        $ref: '#/channels/stage.CatchUp.reply'
  stage.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/stage.GetStatus'
    reply:
      channel:
        $ref: '#/channels/stage.GetStatus.reply'
  stage.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/stage.Resume'
    reply:
      channel:
        $ref: '#/channels/stage.Resume.reply'
  stage.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/stage.Resume.queue'
  stage.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/stage.ListParked'
    reply:
      channel:
        $ref: '#/channels/stage.ListParked.reply'
  stage.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/stage.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/stage.ReplayParked.reply'
  stage.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/stage.ReplayParked.queue'
  stage.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/stage.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/stage.DiscardParked.reply'
  stage.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/stage.DiscardParked.queue'
  stage.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/stage.GetKeys'
    reply:
      channel:
        $ref: '#/channels/stage.GetKeys.reply'
  stage.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/stage.RotateKey'
    reply:
      channel:
        $ref: '#/channels/stage.RotateKey.reply'
  stage.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/stage.RotateKey.queue'
  stage.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/stage.FindMarks'
    reply:
      channel:
        $ref: '#/channels/stage.FindMarks.reply'
  stage.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/stage.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/stage.ReadMarks.reply'
  routing.ConfigureRouting:
    action: receive
    description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
    channel:
      $ref: '#/channels/routing.ConfigureRouting'
    reply:
      channel:
        $ref: '#/channels/routing.ConfigureRouting.reply'
  routing.ConfigureRouting.queue:
    action: receive
    description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
    channel:
      $ref: '#/channels/routing.ConfigureRouting.queue'
  routing.PatchRouting:
    action: receive
    description: Change some of a product's routing settings, and keep the others.
    channel:
      $ref: '#/channels/routing.PatchRouting'
    reply:
      channel:
        $ref: '#/channels/routing.PatchRouting.reply'
  routing.PatchRouting.queue:
    action: receive
    description: Change some of a product's routing settings, and keep the others.
    channel:
      $ref: '#/channels/routing.PatchRouting.queue'
  routing.ReapplyRouting:
    action: receive
    description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
    channel:
      $ref: '#/channels/routing.ReapplyRouting'
    reply:
      channel:
        $ref: '#/channels/routing.ReapplyRouting.reply'
  routing.ReapplyRouting.queue:
    action: receive
    description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
    channel:
      $ref: '#/channels/routing.ReapplyRouting.queue'
  routing.GetRouting:
    action: receive
    description: The consoles to keep, and the Kubernetes objects for them.
    channel:
      $ref: '#/channels/routing.GetRouting'
    reply:
      channel:
        $ref: '#/channels/routing.GetRouting.reply'
  routing.CheckConsoleVersion:
    action: receive
    description: Whether the version in a URL is the one that an instance runs. None stands for the default console.
    channel:
      $ref: '#/channels/routing.CheckConsoleVersion'
    reply:
      channel:
        $ref: '#/channels/routing.CheckConsoleVersion.reply'
  routing.ExplainRoute:
    action: receive
    description: Which console gets a URL, and why.
    channel:
      $ref: '#/channels/routing.ExplainRoute'
    reply:
      channel:
        $ref: '#/channels/routing.ExplainRoute.reply'
  routing.ClaimWork:
    action: receive
    description: Take the work that has waited longest. It is handed out again if its lease runs out.
    channel:
      $ref: '#/channels/routing.ClaimWork'
    reply:
      channel:
        $ref: '#/channels/routing.ClaimWork.reply'
  routing.ClaimTargetWork:
    action: receive
    description: 'Like `ClaimWork`, for the targets that `ClaimWork` does not serve, such as `helm`.


      Its subject ends with the target, as in `fleetline.work.stage.ClaimTargetWork.helm`, so that NATS can

      authorise each target by itself.'
    channel:
      $ref: '#/channels/routing.ClaimTargetWork'
    reply:
      channel:
        $ref: '#/channels/routing.ClaimTargetWork.reply'
  routing.ExtendLease:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/routing.ExtendLease'
    reply:
      channel:
        $ref: '#/channels/routing.ExtendLease.reply'
  routing.ExtendLease.target:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/routing.ExtendLease.target'
    reply:
      channel:
        $ref: '#/channels/routing.ExtendLease.reply'
  routing.ReportWork:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/routing.ReportWork'
    reply:
      channel:
        $ref: '#/channels/routing.ReportWork.reply'
  routing.ReportWork.target:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/routing.ReportWork.target'
    reply:
      channel:
        $ref: '#/channels/routing.ReportWork.reply'
  routing.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/routing.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/routing.ReadEvents.reply'
  routing.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/routing.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/routing.SearchEvents.reply'
  routing.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/routing.CatchUp'
    reply:
      channel:
        $ref: '#/channels/routing.CatchUp.reply'
  routing.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/routing.GetStatus'
    reply:
      channel:
        $ref: '#/channels/routing.GetStatus.reply'
  routing.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/routing.Resume'
    reply:
      channel:
        $ref: '#/channels/routing.Resume.reply'
  routing.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/routing.Resume.queue'
  routing.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/routing.ListParked'
    reply:
      channel:
        $ref: '#/channels/routing.ListParked.reply'
  routing.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/routing.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/routing.ReplayParked.reply'
  routing.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/routing.ReplayParked.queue'
  routing.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/routing.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/routing.DiscardParked.reply'
  routing.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/routing.DiscardParked.queue'
  routing.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/routing.GetKeys'
    reply:
      channel:
        $ref: '#/channels/routing.GetKeys.reply'
  routing.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/routing.RotateKey'
    reply:
      channel:
        $ref: '#/channels/routing.RotateKey.reply'
  routing.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/routing.RotateKey.queue'
  routing.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/routing.FindMarks'
    reply:
      channel:
        $ref: '#/channels/routing.FindMarks.reply'
  routing.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/routing.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/routing.ReadMarks.reply'
  notifier.ListNotices:
    action: receive
    description: The notices of an instance, of a product or of the whole fleet, newest first.
    channel:
      $ref: '#/channels/notifier.ListNotices'
    reply:
      channel:
        $ref: '#/channels/notifier.ListNotices.reply'
  notifier.SetDestination:
    action: receive
    description: Add a destination, or replace the one of that name. What waits for it then goes to the new URL.
    channel:
      $ref: '#/channels/notifier.SetDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.SetDestination.reply'
  notifier.RemoveDestination:
    action: receive
    description: Forget a destination, and whatever still waits for it.
    channel:
      $ref: '#/channels/notifier.RemoveDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.RemoveDestination.reply'
  notifier.RemoveDestination.queue:
    action: receive
    description: Forget a destination, and whatever still waits for it.
    channel:
      $ref: '#/channels/notifier.RemoveDestination.queue'
  notifier.ProbeDestination:
    action: receive
    description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
    channel:
      $ref: '#/channels/notifier.ProbeDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.ProbeDestination.reply'
  notifier.ProbeDestination.queue:
    action: receive
    description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
    channel:
      $ref: '#/channels/notifier.ProbeDestination.queue'
  notifier.RetryDestination:
    action: receive
    description: Try a failing destination now, and queue again what was abandoned.
    channel:
      $ref: '#/channels/notifier.RetryDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.RetryDestination.reply'
  notifier.RetryDestination.queue:
    action: receive
    description: Try a failing destination now, and queue again what was abandoned.
    channel:
      $ref: '#/channels/notifier.RetryDestination.queue'
  notifier.AlertOperators:
    action: receive
    description: Send news to a product's own destinations, and to no customer. The dashboard tells approvers so.
    channel:
      $ref: '#/channels/notifier.AlertOperators'
    reply:
      channel:
        $ref: '#/channels/notifier.AlertOperators.reply'
  notifier.AlertOperators.queue:
    action: receive
    description: Send news to a product's own destinations, and to no customer. The dashboard tells approvers so.
    channel:
      $ref: '#/channels/notifier.AlertOperators.queue'
  notifier.PauseSending:
    action: receive
    description: Stop sending to all destinations. Notices are still stored and queued.
    channel:
      $ref: '#/channels/notifier.PauseSending'
    reply:
      channel:
        $ref: '#/channels/notifier.PauseSending.reply'
  notifier.PauseSending.queue:
    action: receive
    description: Stop sending to all destinations. Notices are still stored and queued.
    channel:
      $ref: '#/channels/notifier.PauseSending.queue'
  notifier.ResumeSending:
    action: receive
    description: Send what was queued during a pause, and all that follows.
    channel:
      $ref: '#/channels/notifier.ResumeSending'
    reply:
      channel:
        $ref: '#/channels/notifier.ResumeSending.reply'
  notifier.ResumeSending.queue:
    action: receive
    description: Send what was queued during a pause, and all that follows.
    channel:
      $ref: '#/channels/notifier.ResumeSending.queue'
  notifier.GetSending:
    action: receive
    description: Whether sending is paused, and why.
    channel:
      $ref: '#/channels/notifier.GetSending'
    reply:
      channel:
        $ref: '#/channels/notifier.GetSending.reply'
  notifier.ListDestinations:
    action: receive
    description: Destinations and their health, oldest first. An instance's list has those of its product too.
    channel:
      $ref: '#/channels/notifier.ListDestinations'
    reply:
      channel:
        $ref: '#/channels/notifier.ListDestinations.reply'
  notifier.ListDeliveries:
    action: receive
    description: Sent and pending deliveries, newest first.
    channel:
      $ref: '#/channels/notifier.ListDeliveries'
    reply:
      channel:
        $ref: '#/channels/notifier.ListDeliveries.reply'
  notifier.GetDelivery:
    action: receive
    description: How one delivery stands.
    channel:
      $ref: '#/channels/notifier.GetDelivery'
    reply:
      channel:
        $ref: '#/channels/notifier.GetDelivery.reply'
  notifier.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/notifier.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/notifier.ReadEvents.reply'
  notifier.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/notifier.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/notifier.SearchEvents.reply'
  notifier.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/notifier.CatchUp'
    reply:
      channel:
        $ref: '#/channels/notifier.CatchUp.reply'
  notifier.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/notifier.GetStatus'
    reply:
      channel:
        $ref: '#/channels/notifier.GetStatus.reply'
  notifier.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/notifier.Resume'
    reply:
      channel:
        $ref: '#/channels/notifier.Resume.reply'
  notifier.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/notifier.Resume.queue'
  notifier.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/notifier.ListParked'
    reply:
      channel:
        $ref: '#/channels/notifier.ListParked.reply'
  notifier.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/notifier.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/notifier.ReplayParked.reply'
  notifier.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/notifier.ReplayParked.queue'
  notifier.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/notifier.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/notifier.DiscardParked.reply'
  notifier.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/notifier.DiscardParked.queue'
  notifier.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/notifier.GetKeys'
    reply:
      channel:
        $ref: '#/channels/notifier.GetKeys.reply'
  notifier.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/notifier.RotateKey'
    reply:
      channel:
        $ref: '#/channels/notifier.RotateKey.reply'
  notifier.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/notifier.RotateKey.queue'
  notifier.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/notifier.FindMarks'
    reply:
      channel:
        $ref: '#/channels/notifier.FindMarks.reply'
  notifier.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/notifier.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/notifier.ReadMarks.reply'
  dashboard.GetAgentDefaults:
    action: receive
    description: The address and the image for an agent's manifests.
    channel:
      $ref: '#/channels/dashboard.GetAgentDefaults'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetAgentDefaults.reply'
  dashboard.SetProtection:
    action: receive
    description: Protect the instances of a product that a selector matches, in place of those protected so far.
    channel:
      $ref: '#/channels/dashboard.SetProtection'
    reply:
      channel:
        $ref: '#/channels/dashboard.SetProtection.reply'
  dashboard.SetProtection.queue:
    action: receive
    description: Protect the instances of a product that a selector matches, in place of those protected so far.
    channel:
      $ref: '#/channels/dashboard.SetProtection.queue'
  dashboard.RemoveProtection:
    action: receive
    description: End the protection of a product's instances.
    channel:
      $ref: '#/channels/dashboard.RemoveProtection'
    reply:
      channel:
        $ref: '#/channels/dashboard.RemoveProtection.reply'
  dashboard.RemoveProtection.queue:
    action: receive
    description: End the protection of a product's instances.
    channel:
      $ref: '#/channels/dashboard.RemoveProtection.queue'
  dashboard.ListProtections:
    action: receive
    description: The products that have protected instances, by name.
    channel:
      $ref: '#/channels/dashboard.ListProtections'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListProtections.reply'
  dashboard.GetApproval:
    action: receive
    description: One request, with what it would change.
    channel:
      $ref: '#/channels/dashboard.GetApproval'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetApproval.reply'
  dashboard.ListApprovals:
    action: receive
    description: Requests for approval, newest first.
    channel:
      $ref: '#/channels/dashboard.ListApprovals'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListApprovals.reply'
  dashboard.ApproveRequest:
    action: receive
    description: 'Approve somebody else''s request, which you could have sent yourself, and carry it out.


      It takes a verified name, so it works over HTTP only.'
    channel:
      $ref: '#/channels/dashboard.ApproveRequest'
    reply:
      channel:
        $ref: '#/channels/dashboard.ApproveRequest.reply'
  dashboard.ApproveRequest.queue:
    action: receive
    description: 'Approve somebody else''s request, which you could have sent yourself, and carry it out.


      It takes a verified name, so it works over HTTP only.'
    channel:
      $ref: '#/channels/dashboard.ApproveRequest.queue'
  dashboard.OverrideApproval:
    action: receive
    description: In an emergency, carry a request out with no second person. It works over HTTP only.
    channel:
      $ref: '#/channels/dashboard.OverrideApproval'
    reply:
      channel:
        $ref: '#/channels/dashboard.OverrideApproval.reply'
  dashboard.OverrideApproval.queue:
    action: receive
    description: In an emergency, carry a request out with no second person. It works over HTTP only.
    channel:
      $ref: '#/channels/dashboard.OverrideApproval.queue'
  dashboard.RejectRequest:
    action: receive
    description: Turn down a waiting request that you could have sent yourself.
    channel:
      $ref: '#/channels/dashboard.RejectRequest'
    reply:
      channel:
        $ref: '#/channels/dashboard.RejectRequest.reply'
  dashboard.RejectRequest.queue:
    action: receive
    description: Turn down a waiting request that you could have sent yourself.
    channel:
      $ref: '#/channels/dashboard.RejectRequest.queue'
  dashboard.WithdrawRequest:
    action: receive
    description: Take back a waiting request of your own.
    channel:
      $ref: '#/channels/dashboard.WithdrawRequest'
    reply:
      channel:
        $ref: '#/channels/dashboard.WithdrawRequest.reply'
  dashboard.WithdrawRequest.queue:
    action: receive
    description: Take back a waiting request of your own.
    channel:
      $ref: '#/channels/dashboard.WithdrawRequest.queue'
  dashboard.ListSessions:
    action: receive
    description: The sessions that have not ended, by ID.
    channel:
      $ref: '#/channels/dashboard.ListSessions'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListSessions.reply'
  dashboard.EndSessions:
    action: receive
    description: 'End one session, or all of a name. Their holder can sign in again, if their token or groups allow.


      A token that a person issued under single sign-on, and that would expire with the session, is revoked.'
    channel:
      $ref: '#/channels/dashboard.EndSessions'
    reply:
      channel:
        $ref: '#/channels/dashboard.EndSessions.reply'
  dashboard.EndSessions.queue:
    action: receive
    description: 'End one session, or all of a name. Their holder can sign in again, if their token or groups allow.


      A token that a person issued under single sign-on, and that would expire with the session, is revoked.'
    channel:
      $ref: '#/channels/dashboard.EndSessions.queue'
  dashboard.IssueToken:
    action: receive
    description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
      do.
    channel:
      $ref: '#/channels/dashboard.IssueToken'
    reply:
      channel:
        $ref: '#/channels/dashboard.IssueToken.reply'
  dashboard.IssueToken.queue:
    action: receive
    description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
      do.
    channel:
      $ref: '#/channels/dashboard.IssueToken.queue'
  dashboard.RevokeToken:
    action: receive
    description: End a token now, with its sessions, event streams and calendar feeds, and the tokens tied to it.
    channel:
      $ref: '#/channels/dashboard.RevokeToken'
    reply:
      channel:
        $ref: '#/channels/dashboard.RevokeToken.reply'
  dashboard.RevokeToken.queue:
    action: receive
    description: End a token now, with its sessions, event streams and calendar feeds, and the tokens tied to it.
    channel:
      $ref: '#/channels/dashboard.RevokeToken.queue'
  dashboard.ListTokens:
    action: receive
    description: The tokens that are in force, by ID.
    channel:
      $ref: '#/channels/dashboard.ListTokens'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListTokens.reply'
  dashboard.ReadTrail:
    action: receive
    description: What people did, and what followed from it, read from every service's log. A page has 100 at most.
    channel:
      $ref: '#/channels/dashboard.ReadTrail'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReadTrail.reply'
  dashboard.ReadEvents:
    action: receive
    description: Read the service's own log, of which the event stream is a copy.
    channel:
      $ref: '#/channels/dashboard.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReadEvents.reply'
  dashboard.SearchEvents:
    action: receive
    description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
    channel:
      $ref: '#/channels/dashboard.SearchEvents'
    reply:
      channel:
        $ref: '#/channels/dashboard.SearchEvents.reply'
  dashboard.CatchUp:
    action: receive
    description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
    channel:
      $ref: '#/channels/dashboard.CatchUp'
    reply:
      channel:
        $ref: '#/channels/dashboard.CatchUp.reply'
  dashboard.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event or work is stuck.
    channel:
      $ref: '#/channels/dashboard.GetStatus'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetStatus.reply'
  dashboard.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/dashboard.Resume'
    reply:
      channel:
        $ref: '#/channels/dashboard.Resume.reply'
  dashboard.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/dashboard.Resume.queue'
  dashboard.ListParked:
    action: receive
    description: The events that the service could not act on and those behind them, and then its failing timers.
    channel:
      $ref: '#/channels/dashboard.ListParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListParked.reply'
  dashboard.ReplayParked:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReplayParked.reply'
  dashboard.ReplayParked.queue:
    action: receive
    description: Try a parked event or timer again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.ReplayParked.queue'
  dashboard.DiscardParked:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.DiscardParked.reply'
  dashboard.DiscardParked.queue:
    action: receive
    description: Give up a parked event or timer for good. Those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.DiscardParked.queue'
  dashboard.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/dashboard.GetKeys'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetKeys.reply'
  dashboard.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/dashboard.RotateKey'
    reply:
      channel:
        $ref: '#/channels/dashboard.RotateKey.reply'
  dashboard.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/dashboard.RotateKey.queue'
  dashboard.FindMarks:
    action: receive
    description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
    channel:
      $ref: '#/channels/dashboard.FindMarks'
    reply:
      channel:
        $ref: '#/channels/dashboard.FindMarks.reply'
  dashboard.ReadMarks:
    action: receive
    description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
    channel:
      $ref: '#/channels/dashboard.ReadMarks'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReadMarks.reply'
  deployer.PreviewDeployment:
    action: receive
    description: 'How deploying an app version would change the live objects, with secrets masked. It changes nothing.


      It is a command, since it reads a cluster, and what others have put there is for operators only.'
    channel:
      $ref: '#/channels/deployer.PreviewDeployment'
    reply:
      channel:
        $ref: '#/channels/deployer.PreviewDeployment.reply'
  deployer.ReadPodLogs:
    action: receive
    description: The last log lines of an instance's unhealthy Pods. A log can echo secrets, so it is for operators.
    channel:
      $ref: '#/channels/deployer.ReadPodLogs'
    reply:
      channel:
        $ref: '#/channels/deployer.ReadPodLogs.reply'
  deployer.FindHelmReleases:
    action: receive
    description: A cluster's deployed Helm releases. It changes nothing, and is a command since it reads a cluster.
    channel:
      $ref: '#/channels/deployer.FindHelmReleases'
    reply:
      channel:
        $ref: '#/channels/deployer.FindHelmReleases.reply'
  policy.VersionOffered:
    action: send
    description: A version above the instance's own is newly supported.
    channel:
      $ref: '#/channels/policy.VersionOffered'
  policy.DeprecationAnnounced:
    action: send
    description: The instance's line is deprecated, or it has come to a line that is.
    channel:
      $ref: '#/channels/policy.DeprecationAnnounced'
  policy.RemovalAnnounced:
    action: send
    description: The instance's line has a date for its removal. Comes again if that, or the forced upgrade, changes.
    channel:
      $ref: '#/channels/policy.RemovalAnnounced'
  policy.RemovalApproaching:
    action: send
    description: A reminder, 30, 7 and 1 days before the instance's line is removed.
    channel:
      $ref: '#/channels/policy.RemovalApproaching'
  policy.RemovalCalledOff:
    action: send
    description: The date that was announced for the removal of the instance's line no longer holds.
    channel:
      $ref: '#/channels/policy.RemovalCalledOff'
  policy.WindowMissed:
    action: send
    description: An upgrade to `version` did not start when announced. `act_by` is its new time, if it has one.
    channel:
      $ref: '#/channels/policy.WindowMissed'
  policy.RetrySucceeded:
    action: send
    description: An upgrade that had failed has reached `version` at a later try.
    channel:
      $ref: '#/channels/policy.RetrySucceeded'
  policy.RollbackCompleted:
    action: send
    description: The instance was rolled back, and runs `version`.
    channel:
      $ref: '#/channels/policy.RollbackCompleted'
  policy.RollbackFailed:
    action: send
    description: A rollback to `version` did not become active.
    channel:
      $ref: '#/channels/policy.RollbackFailed'
  policy.InstanceUnhealthy:
    action: send
    description: The instance has become unhealthy. It comes at most once in six hours, however often that happens.
    channel:
      $ref: '#/channels/policy.InstanceUnhealthy'
  policy.InstanceRecovered:
    action: send
    description: The instance is healthy again, after an `InstanceUnhealthy`.
    channel:
      $ref: '#/channels/policy.InstanceRecovered'
  policy.AttentionChanged:
    action: send
    description: Something is wrong with an instance, or no longer is. Holds its whole list, as it now stands.
    channel:
      $ref: '#/channels/policy.AttentionChanged'
  policy.ReleaseDeletionStarted:
    action: send
    description: config is to delete a release, unless an instance pins it.
    channel:
      $ref: '#/channels/policy.ReleaseDeletionStarted'
  policy.ProductDeleted:
    action: send
    description: A product is gone, and its name is free.
    channel:
      $ref: '#/channels/policy.ProductDeleted'
  policy.ProductFreezesChanged:
    action: send
    description: A product's freeze was set or lifted. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.ProductFreezesChanged'
  policy.InstanceFreezesChanged:
    action: send
    description: An instance's own freeze was set or lifted. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.InstanceFreezesChanged'
  policy.RepairRequested:
    action: send
    description: stage is to repair an instance's drift.
    channel:
      $ref: '#/channels/policy.RepairRequested'
  policy.RepairCalledOff:
    action: send
    description: A hold or a freeze has begun, so a repair that has not finished is to stop.
    channel:
      $ref: '#/channels/policy.RepairCalledOff'
  policy.OperatorsAlerted:
    action: send
    description: News for a product's operators, and not for customers. It goes to the product's own destinations.
    channel:
      $ref: '#/channels/policy.OperatorsAlerted'
  policy.InstanceStatusChanged:
    action: send
    description: What an instance runs, is moving to, or waits for has changed.
    channel:
      $ref: '#/channels/policy.InstanceStatusChanged'
  policy.InstanceOnboarded:
    action: send
    description: An instance joined the fleet. If `adopt` is set, it already runs `version`.
    channel:
      $ref: '#/channels/policy.InstanceOnboarded'
  policy.InstanceUpdated:
    action: send
    description: An instance's own choices changed. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.InstanceUpdated'
  policy.PlacementChanged:
    action: send
    description: An instance is reached or deployed in another way. Its objects stay where they are.
    channel:
      $ref: '#/channels/policy.PlacementChanged'
  policy.InstancesUpdated:
    action: send
    description: An `UpdateInstances` has been through all its instances.
    channel:
      $ref: '#/channels/policy.InstancesUpdated'
  policy.InstallRetargeted:
    action: send
    description: An instance that runs nothing yet is to install a newer release instead, with the same values.
    channel:
      $ref: '#/channels/policy.InstallRetargeted'
  policy.InstanceRemovalStarted:
    action: send
    description: An instance is leaving. stage winds it down, and answers with `StageRemoved`.
    channel:
      $ref: '#/channels/policy.InstanceRemovalStarted'
  policy.InstanceRemoved:
    action: send
    description: An instance is gone, and its name is free.
    channel:
      $ref: '#/channels/policy.InstanceRemoved'
  policy.PlacementCheckRequested:
    action: send
    description: stage is to find out whether this placement leads to the cluster that the instance is on.
    channel:
      $ref: '#/channels/policy.PlacementCheckRequested'
  policy.ProductConfigured:
    action: send
    description: A product was created, or its settings changed.
    channel:
      $ref: '#/channels/policy.ProductConfigured'
  policy.VersionSupported:
    action: send
    description: 'A version joined the list, as a new line or in place of a lower patch.


      After a withdrawal it also comes for the patch that a line falls back to, which `replaces` a higher one,

      and for a line that is no longer deprecated.'
    channel:
      $ref: '#/channels/policy.VersionSupported'
  policy.VersionDeprecated:
    action: send
    description: A line is no longer the latest. It comes again if a withdrawal puts `removable_from` off.
    channel:
      $ref: '#/channels/policy.VersionDeprecated'
  policy.RemovalScheduled:
    action: send
    description: A deprecated line has a date for its removal.
    channel:
      $ref: '#/channels/policy.RemovalScheduled'
  policy.VersionRemoved:
    action: send
    description: A line left the list.
    channel:
      $ref: '#/channels/policy.VersionRemoved'
  policy.SupportedVersionsChanged:
    action: send
    description: 'The last event of an update: the whole list as it now stands.'
    channel:
      $ref: '#/channels/policy.SupportedVersionsChanged'
  policy.ProfileRolloutStarted:
    action: send
    description: A revision is on its way, and its first wave is open. `ProfileDeployed` follows if it succeeds.
    channel:
      $ref: '#/channels/policy.ProfileRolloutStarted'
  policy.ProfileWaveOpened:
    action: send
    description: The instances of one more wave take the revision.
    channel:
      $ref: '#/channels/policy.ProfileWaveOpened'
  policy.ProfileRolloutStopped:
    action: send
    description: A failure, a command or a later rollout has stopped it. It comes again if a rollback is asked for.
    channel:
      $ref: '#/channels/policy.ProfileRolloutStopped'
  policy.ProfileAssignmentEnded:
    action: send
    description: The one outcome of a `ProfileAssigned`.
    channel:
      $ref: '#/channels/policy.ProfileAssignmentEnded'
  policy.ProfileAssigned:
    action: send
    description: 'This instance takes this revision of a profile now, or leaves the profile if it is not for it.


      config answers with one of three events: `ProfileUnchanged`, `ProfileRefused`, or a `DeploymentRequested`

      with the purpose `config`. That deployment and its StageVersion carry `assignment_id` as `upgrade_id`.'
    channel:
      $ref: '#/channels/policy.ProfileAssigned'
  policy.ProfileDeployed:
    action: send
    description: This is the revision of a profile that instances get when they join it. Members keep what they
      have.
    channel:
      $ref: '#/channels/policy.ProfileDeployed'
  policy.LabelsAnnounced:
    action: send
    description: The labels of an instance from before profiles existed, repeated once so that config knows them.
    channel:
      $ref: '#/channels/policy.LabelsAnnounced'
  policy.VersionPaused:
    action: send
    description: No more upgrades to a version start.
    channel:
      $ref: '#/channels/policy.VersionPaused'
  policy.VersionResumed:
    action: send
    description: Upgrades to a version go on.
    channel:
      $ref: '#/channels/policy.VersionResumed'
  policy.SiteSilenceAnnounced:
    action: send
    description: A site has fallen silent. It comes at most once in six hours, however often that happens.
    channel:
      $ref: '#/channels/policy.SiteSilenceAnnounced'
  policy.SiteReturnAnnounced:
    action: send
    description: The site is heard from again, after a `SiteSilenceAnnounced`.
    channel:
      $ref: '#/channels/policy.SiteReturnAnnounced'
  policy.TrialStarted:
    action: send
    description: A version is on trial. `TrialWaveOpened` follows for its first wave.
    channel:
      $ref: '#/channels/policy.TrialStarted'
  policy.TrialWaveOpened:
    action: send
    description: The instances of one more wave may take the version.
    channel:
      $ref: '#/channels/policy.TrialWaveOpened'
  policy.TrialWavePassed:
    action: send
    description: A wave has soaked in health.
    channel:
      $ref: '#/channels/policy.TrialWavePassed'
  policy.TrialPassed:
    action: send
    description: The last wave has passed. The trial stays open until it is promoted, stopped or superseded.
    channel:
      $ref: '#/channels/policy.TrialPassed'
  policy.TrialPromoted:
    action: send
    description: The version is on the supported list.
    channel:
      $ref: '#/channels/policy.TrialPromoted'
  policy.TrialStopped:
    action: send
    description: A failure or a command has stopped a trial. It comes again if a rollback is asked for afterwards.
    channel:
      $ref: '#/channels/policy.TrialStopped'
  policy.TrialSuperseded:
    action: send
    description: A later trial, or a change of the supported list, has ended a trial.
    channel:
      $ref: '#/channels/policy.TrialSuperseded'
  policy.TrialInstanceChanged:
    action: send
    description: An instance of a wave that has opened stands differently. `WaveMember` explains the fields.
    channel:
      $ref: '#/channels/policy.TrialInstanceChanged'
  policy.NextStepChanged:
    action: send
    description: The release that an instance would take next. config answers whether it has the values for it.
    channel:
      $ref: '#/channels/policy.NextStepChanged'
  policy.AdoptionCheckRequested:
    action: send
    description: An adopted instance's automatic upgrade is due. stage answers whether its record is what runs.
    channel:
      $ref: '#/channels/policy.AdoptionCheckRequested'
  policy.UpgradeScheduled:
    action: send
    description: An upgrade will start at a known time. If that changes, this comes again with the same `upgrade_id`.
    channel:
      $ref: '#/channels/policy.UpgradeScheduled'
  policy.UpgradeStarted:
    action: send
    description: config is to deploy the new release. Exactly one outcome follows.
    channel:
      $ref: '#/channels/policy.UpgradeStarted'
  policy.UpgradeCompleted:
    action: send
    description: The new release is active, and has been through any verification.
    channel:
      $ref: '#/channels/policy.UpgradeCompleted'
  policy.UpgradeFailed:
    action: send
    description: The new release did not become active, or failed its verification.
    channel:
      $ref: '#/channels/policy.UpgradeFailed'
  policy.UpgradeCancelled:
    action: send
    description: An upgrade was withdrawn or overtaken.
    channel:
      $ref: '#/channels/policy.UpgradeCancelled'
  policy.UpgradeBlocked:
    action: send
    description: An instance must leave its unsupported line, and cannot until somebody acts.
    channel:
      $ref: '#/channels/policy.UpgradeBlocked'
  policy.RollbackRequested:
    action: send
    description: stage is to take an instance back to the release before `leaving`. It answers `RollbackDecided`.
    channel:
      $ref: '#/channels/policy.RollbackRequested'
  policy.VersionWithdrawn:
    action: send
    description: A version was taken back. The usual events of a list update follow, if it was on the list.
    channel:
      $ref: '#/channels/policy.VersionWithdrawn'
  policy.WithdrawalAnnounced:
    action: send
    description: A version that the instance runs, or was offered, is withdrawn.
    channel:
      $ref: '#/channels/policy.WithdrawalAnnounced'
  policy.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/policy.StoreRestored'
  policy.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/policy.Resumed'
  policy.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/policy.EventParked'
  policy.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/policy.EventUnparked'
  policy.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/policy.KeyRotationStarted'
  policy.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/policy.KeyRotated'
  policy.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/policy.CommandSucceeded'
  policy.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/policy.CommandRejected'
  policy.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/policy.SecretRevealed'
  policy.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/policy.RequestRefused'
  config.EditablePathsChanged:
    action: send
    description: Customers may now edit these paths, and no others.
    channel:
      $ref: '#/channels/config.EditablePathsChanged'
  config.ConfigRequired:
    action: send
    description: An instance's first install, or its next step, lacks required values.
    channel:
      $ref: '#/channels/config.ConfigRequired'
  config.ConfigSatisfied:
    action: send
    description: An instance has all that this release requires.
    channel:
      $ref: '#/channels/config.ConfigSatisfied'
  config.DeploymentRequested:
    action: send
    description: stage is to run this vector.
    channel:
      $ref: '#/channels/config.DeploymentRequested'
  config.DeploymentRefused:
    action: send
    description: An install or an upgrade could not be rendered.
    channel:
      $ref: '#/channels/config.DeploymentRefused'
  config.MigrationsAdopted:
    action: send
    description: The release that an instance was adopted on has since been published. Its migrations count as done.
    channel:
      $ref: '#/channels/config.MigrationsAdopted'
  config.ProfileSaved:
    action: send
    description: A profile has a new revision, which has reached no instance. Restoring and removing also add one.
    channel:
      $ref: '#/channels/config.ProfileSaved'
  config.ProfileUnchanged:
    action: send
    description: An instance has taken a revision of a profile, and needed no deployment for that.
    channel:
      $ref: '#/channels/config.ProfileUnchanged'
  config.ProfileRefused:
    action: send
    description: An instance has not taken a revision of a profile, and stays as it was.
    channel:
      $ref: '#/channels/config.ProfileRefused'
  config.ReleasePublished:
    action: send
    description: A release can now be deployed.
    channel:
      $ref: '#/channels/config.ReleasePublished'
  config.ReleaseDeleted:
    action: send
    description: A release's files are gone. Its version can be published again.
    channel:
      $ref: '#/channels/config.ReleaseDeleted'
  config.ReleaseDeletionRefused:
    action: send
    description: A release stays, because an instance pins it.
    channel:
      $ref: '#/channels/config.ReleaseDeletionRefused'
  config.IrreversibleMigrationsFound:
    action: send
    description: A release whose `ReleasePublished` had no `irreversible` field does have such migrations.
    channel:
      $ref: '#/channels/config.IrreversibleMigrationsFound'
  config.AppVersionCreated:
    action: send
    description: An instance has a new app version.
    channel:
      $ref: '#/channels/config.AppVersionCreated'
  config.ConfigSaved:
    action: send
    description: A revision was saved.
    channel:
      $ref: '#/channels/config.ConfigSaved'
  config.ConfigRestored:
    action: send
    description: An earlier revision is current again.
    channel:
      $ref: '#/channels/config.ConfigRestored'
  config.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/config.StoreRestored'
  config.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/config.Resumed'
  config.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/config.EventParked'
  config.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/config.EventUnparked'
  config.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/config.KeyRotationStarted'
  config.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/config.KeyRotated'
  config.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/config.CommandSucceeded'
  config.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/config.CommandRejected'
  config.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/config.SecretRevealed'
  config.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/config.RequestRefused'
  stage.AdoptionCheckChanged:
    action: send
    description: An adoption check has started or ended.
    channel:
      $ref: '#/channels/stage.AdoptionCheckChanged'
  stage.TargetCompared:
    action: send
    description: An executor has looked at a target, and stage will do nothing that sets it back.
    channel:
      $ref: '#/channels/stage.TargetCompared'
  stage.TargetsDiverged:
    action: send
    description: stage is resuming, and these targets differ from the record or were not seen. policy holds them.
    channel:
      $ref: '#/channels/stage.TargetsDiverged'
  stage.ComparisonFinished:
    action: send
    description: stage has reported every diverged target. After a restore, automatic upgrades wait for this.
    channel:
      $ref: '#/channels/stage.ComparisonFinished'
  stage.StageCreated:
    action: send
    description: A new instance has its stage, with no StageVersion yet.
    channel:
      $ref: '#/channels/stage.StageCreated'
  stage.StageVersionCreated:
    action: send
    description: A new StageVersion is the desired one.
    channel:
      $ref: '#/channels/stage.StageVersionCreated'
  stage.StageVersionActivated:
    action: send
    description: A StageVersion runs.
    channel:
      $ref: '#/channels/stage.StageVersionActivated'
  stage.StageVersionFailed:
    action: send
    description: A step failed, or stage refused the vector. What was active stays so.
    channel:
      $ref: '#/channels/stage.StageVersionFailed'
  stage.StageVersionRetried:
    action: send
    description: A failed StageVersion is under way again.
    channel:
      $ref: '#/channels/stage.StageVersionRetried'
  stage.StageVersionSuperseded:
    action: send
    description: A newer StageVersion was created before this one became active.
    channel:
      $ref: '#/channels/stage.StageVersionSuperseded'
  stage.StageVersionRetired:
    action: send
    description: A newer StageVersion is active in this one's place.
    channel:
      $ref: '#/channels/stage.StageVersionRetired'
  stage.StageVersionCollected:
    action: send
    description: Nothing uses a StageVersion any more, and it can no longer be rolled back to.
    channel:
      $ref: '#/channels/stage.StageVersionCollected'
  stage.VectorDeploymentChanged:
    action: send
    description: A StageVersion's VectorDeployment was created, or has moved on.
    channel:
      $ref: '#/channels/stage.VectorDeploymentChanged'
  stage.MigrationChanged:
    action: send
    description: A StageVersion's Migration was created, or has moved on.
    channel:
      $ref: '#/channels/stage.MigrationChanged'
  stage.ActivationChanged:
    action: send
    description: A StageVersion's Activation was created, or has moved on.
    channel:
      $ref: '#/channels/stage.ActivationChanged'
  stage.HelmRevisionsRecorded:
    action: send
    description: A StageVersion has made or adopted Helm revisions, or run hooks. Holds all of them so far.
    channel:
      $ref: '#/channels/stage.HelmRevisionsRecorded'
  stage.MigrationRecorded:
    action: send
    description: One migration's entry in the ledger has changed.
    channel:
      $ref: '#/channels/stage.MigrationRecorded'
  stage.ActivationConfirmed:
    action: send
    description: '`ConfirmActivation` has reported whether the exported files were applied.'
    channel:
      $ref: '#/channels/stage.ActivationConfirmed'
  stage.UsageAcquired:
    action: send
    description: A usage was added or renewed. Those that follow from a StageVersion's state have no event.
    channel:
      $ref: '#/channels/stage.UsageAcquired'
  stage.UsageReleased:
    action: send
    description: A usage was given up, or has expired.
    channel:
      $ref: '#/channels/stage.UsageReleased'
  stage.ClusterDescribed:
    action: send
    description: An executor has found the version or the APIs of the instance's cluster to be new.
    channel:
      $ref: '#/channels/stage.ClusterDescribed'
  stage.PlacementChecked:
    action: send
    description: Whether a new placement leads to the cluster that the instance is on. If it does, stage uses it.
    channel:
      $ref: '#/channels/stage.PlacementChecked'
  stage.StageDegraded:
    action: send
    description: A failure has left objects partly changed.
    channel:
      $ref: '#/channels/stage.StageDegraded'
  stage.StageRepaired:
    action: send
    description: A degraded stage runs one whole StageVersion again.
    channel:
      $ref: '#/channels/stage.StageRepaired'
  stage.StageProblemsChanged:
    action: send
    description: Holds all that is now wrong with a stage. policy adds it to the instance's `attention`.
    channel:
      $ref: '#/channels/stage.StageProblemsChanged'
  stage.CleanUpFinished:
    action: send
    description: What only these collected StageVersions had deployed is gone.
    channel:
      $ref: '#/channels/stage.CleanUpFinished'
  stage.CleanUpFailed:
    action: send
    description: Deleting the objects of collected StageVersions, or of a leaving instance, will be tried again.
    channel:
      $ref: '#/channels/stage.CleanUpFailed'
  stage.StageRemoved:
    action: send
    description: The stage of an instance that is being removed has finished its clean-up.
    channel:
      $ref: '#/channels/stage.StageRemoved'
  stage.HealthChecksChanged:
    action: send
    description: A product's Prometheus checks have changed. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/stage.HealthChecksChanged'
  stage.HealthChanged:
    action: send
    description: An instance's health has changed, or the reason for it.
    channel:
      $ref: '#/channels/stage.HealthChanged'
  stage.DriftDetected:
    action: send
    description: Live objects differ from the active StageVersion. It comes again if other objects drift.
    channel:
      $ref: '#/channels/stage.DriftDetected'
  stage.DriftResolved:
    action: send
    description: The live objects match the active StageVersion again.
    channel:
      $ref: '#/channels/stage.DriftResolved'
  stage.RepairFinished:
    action: send
    description: A repair has ended, or could not start.
    channel:
      $ref: '#/channels/stage.RepairFinished'
  stage.ClusterWentDark:
    action: send
    description: A cluster's observer is silent, or cannot see. The health of its instances is `unknown`.
    channel:
      $ref: '#/channels/stage.ClusterWentDark'
  stage.ClusterObserved:
    action: send
    description: A cluster that was dark has an observer again.
    channel:
      $ref: '#/channels/stage.ClusterObserved'
  stage.VerificationChanged:
    action: send
    description: The verification of an active StageVersion has started, stalled, gone on or ended.
    channel:
      $ref: '#/channels/stage.VerificationChanged'
  stage.AutomaticRollbackStarted:
    action: send
    description: This StageVersion has failed, and the product's `auto_rollback` goes back to the last good one.
    channel:
      $ref: '#/channels/stage.AutomaticRollbackStarted'
  stage.ObservedInstancesChanged:
    action: send
    description: A cluster's observer has something new to learn from `ObserveCluster`.
    channel:
      $ref: '#/channels/stage.ObservedInstancesChanged'
  stage.RollbackDecided:
    action: send
    description: Answers `RollbackRequested`. With no `refusal`, the rollback has begun, or none was needed.
    channel:
      $ref: '#/channels/stage.RollbackDecided'
  stage.SiteAdded:
    action: send
    description: A site exists. It is `never-heard` until `SiteHeard`.
    channel:
      $ref: '#/channels/stage.SiteAdded'
  stage.SiteHeard:
    action: send
    description: 'A site is `connected`: for the first time, or after a silence.'
    channel:
      $ref: '#/channels/stage.SiteHeard'
  stage.SiteSilent:
    action: send
    description: A site's agent is no longer heard. Its instances' health is `unknown`, and their deadlines stop.
    channel:
      $ref: '#/channels/stage.SiteSilent'
  stage.SiteDescribed:
    action: send
    description: What a site's agent says of itself or its cluster has changed. Holds all of it, as it now stands.
    channel:
      $ref: '#/channels/stage.SiteDescribed'
  stage.SiteTokenRotated:
    action: send
    description: A site has a new token.
    channel:
      $ref: '#/channels/stage.SiteTokenRotated'
  stage.SiteTokenRevoked:
    action: send
    description: A site has no token.
    channel:
      $ref: '#/channels/stage.SiteTokenRevoked'
  stage.SiteRemoved:
    action: send
    description: A site no longer exists.
    channel:
      $ref: '#/channels/stage.SiteRemoved'
  stage.WorkOffered:
    action: send
    description: Work waits for an executor. `reason` says why, if an executor has postponed it.
    channel:
      $ref: '#/channels/stage.WorkOffered'
  stage.WorkWithdrawn:
    action: send
    description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
    channel:
      $ref: '#/channels/stage.WorkWithdrawn'
  stage.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/stage.StoreRestored'
  stage.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/stage.Resumed'
  stage.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/stage.EventParked'
  stage.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/stage.EventUnparked'
  stage.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/stage.KeyRotationStarted'
  stage.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/stage.KeyRotated'
  stage.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/stage.CommandSucceeded'
  stage.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/stage.CommandRejected'
  stage.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/stage.SecretRevealed'
  stage.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/stage.RequestRefused'
  routing.RoutingConfigured:
    action: send
    description: A product's routing settings changed.
    channel:
      $ref: '#/channels/routing.RoutingConfigured'
  routing.ConsoleAdded:
    action: send
    description: A version needs a console.
    channel:
      $ref: '#/channels/routing.ConsoleAdded'
  routing.ConsoleRemoved:
    action: send
    description: Nothing needs a version's console any more.
    channel:
      $ref: '#/channels/routing.ConsoleRemoved'
  routing.OfferChanged:
    action: send
    description: The default console changed, or the versions offered for a new instance did.
    channel:
      $ref: '#/channels/routing.OfferChanged'
  routing.RoutingPlanned:
    action: send
    description: A plan was handed to the deployer. It takes the place of any before it that was not applied.
    channel:
      $ref: '#/channels/routing.RoutingPlanned'
  routing.RoutesApplied:
    action: send
    description: 'A plan was carried out to its end: these consoles are served, and all others are gone.'
    channel:
      $ref: '#/channels/routing.RoutesApplied'
  routing.RoutingPlanFailed:
    action: send
    description: A plan stopped at a step that failed. It is tried again at `retry_at`, if that could help.
    channel:
      $ref: '#/channels/routing.RoutingPlanFailed'
  routing.WorkOffered:
    action: send
    description: Work waits for an executor. `reason` says why, if an executor has postponed it.
    channel:
      $ref: '#/channels/routing.WorkOffered'
  routing.WorkWithdrawn:
    action: send
    description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
    channel:
      $ref: '#/channels/routing.WorkWithdrawn'
  routing.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/routing.StoreRestored'
  routing.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/routing.Resumed'
  routing.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/routing.EventParked'
  routing.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/routing.EventUnparked'
  routing.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/routing.KeyRotationStarted'
  routing.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/routing.KeyRotated'
  routing.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/routing.CommandSucceeded'
  routing.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/routing.CommandRejected'
  routing.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/routing.SecretRevealed'
  routing.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/routing.RequestRefused'
  notifier.CustomerNotified:
    action: send
    description: A notice was stored, and queued for each destination that takes it.
    channel:
      $ref: '#/channels/notifier.CustomerNotified'
  notifier.DestinationSet:
    action: send
    description: A destination was added or replaced.
    channel:
      $ref: '#/channels/notifier.DestinationSet'
  notifier.DestinationRemoved:
    action: send
    description: A destination was removed, by itself or with its instance.
    channel:
      $ref: '#/channels/notifier.DestinationRemoved'
  notifier.DestinationProbed:
    action: send
    description: A test message was queued.
    channel:
      $ref: '#/channels/notifier.DestinationProbed'
  notifier.DestinationRetried:
    action: send
    description: A destination is tried before its next retry is due.
    channel:
      $ref: '#/channels/notifier.DestinationRetried'
  notifier.DeliverySucceeded:
    action: send
    description: A destination took a message.
    channel:
      $ref: '#/channels/notifier.DeliverySucceeded'
  notifier.DeliveryFailed:
    action: send
    description: A destination did not take a message.
    channel:
      $ref: '#/channels/notifier.DeliveryFailed'
  notifier.DeliveriesAbandoned:
    action: send
    description: A destination has failed for so long that its oldest messages are no longer tried.
    channel:
      $ref: '#/channels/notifier.DeliveriesAbandoned'
  notifier.SendingPaused:
    action: send
    description: Nothing goes out to any destination.
    channel:
      $ref: '#/channels/notifier.SendingPaused'
  notifier.SendingResumed:
    action: send
    description: Messages go out again.
    channel:
      $ref: '#/channels/notifier.SendingResumed'
  notifier.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/notifier.StoreRestored'
  notifier.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/notifier.Resumed'
  notifier.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/notifier.EventParked'
  notifier.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/notifier.EventUnparked'
  notifier.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/notifier.KeyRotationStarted'
  notifier.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/notifier.KeyRotated'
  notifier.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/notifier.CommandSucceeded'
  notifier.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/notifier.CommandRejected'
  notifier.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/notifier.SecretRevealed'
  notifier.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/notifier.RequestRefused'
  dashboard.ProtectionSet:
    action: send
    description: A product's protected instances are now those of this selector.
    channel:
      $ref: '#/channels/dashboard.ProtectionSet'
  dashboard.ProtectionRemoved:
    action: send
    description: No instance of the product is protected any more.
    channel:
      $ref: '#/channels/dashboard.ProtectionRemoved'
  dashboard.ApprovalRequested:
    action: send
    description: A command waits for a second person.
    channel:
      $ref: '#/channels/dashboard.ApprovalRequested'
  dashboard.ApprovalGranted:
    action: send
    description: A second person has approved a request. `ApprovalCarriedOut`, `ApprovalFailed` or a lapse follows.
    channel:
      $ref: '#/channels/dashboard.ApprovalGranted'
  dashboard.ApprovalOverridden:
    action: send
    description: An operator has let a request through with no second person.
    channel:
      $ref: '#/channels/dashboard.ApprovalOverridden'
  dashboard.ApprovalRejected:
    action: send
    description: A request was turned down.
    channel:
      $ref: '#/channels/dashboard.ApprovalRejected'
  dashboard.ApprovalWithdrawn:
    action: send
    description: A request was taken back.
    channel:
      $ref: '#/channels/dashboard.ApprovalWithdrawn'
  dashboard.ApprovalExpired:
    action: send
    description: Nobody decided on a request in time.
    channel:
      $ref: '#/channels/dashboard.ApprovalExpired'
  dashboard.ApprovalLapsed:
    action: send
    description: A request is void, because what it would do has changed, or its sender has lost the right to it.
    channel:
      $ref: '#/channels/dashboard.ApprovalLapsed'
  dashboard.ApprovalCarriedOut:
    action: send
    description: The service that an approved command is for has accepted it.
    channel:
      $ref: '#/channels/dashboard.ApprovalCarriedOut'
  dashboard.ApprovalFailed:
    action: send
    description: The service that an approved command is for has refused it.
    channel:
      $ref: '#/channels/dashboard.ApprovalFailed'
  dashboard.SessionStarted:
    action: send
    description: Somebody has signed in.
    channel:
      $ref: '#/channels/dashboard.SessionStarted'
  dashboard.SessionEnded:
    action: send
    description: A session is over. The sessions of a token that ends go with it, and have no such event.
    channel:
      $ref: '#/channels/dashboard.SessionEnded'
  dashboard.SignInRefused:
    action: send
    description: A token, a code or an answer of the identity provider was not accepted.
    channel:
      $ref: '#/channels/dashboard.SignInRefused'
  dashboard.TokenIssued:
    action: send
    description: Somebody may now sign in.
    channel:
      $ref: '#/channels/dashboard.TokenIssued'
  dashboard.TokenRevoked:
    action: send
    description: A token was ended early.
    channel:
      $ref: '#/channels/dashboard.TokenRevoked'
  dashboard.TokenExpired:
    action: send
    description: A token's time ran out.
    channel:
      $ref: '#/channels/dashboard.TokenExpired'
  dashboard.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/dashboard.StoreRestored'
  dashboard.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/dashboard.Resumed'
  dashboard.EventParked:
    action: send
    description: The service could not act on an event or a timer. Such an event holds back later ones.
    channel:
      $ref: '#/channels/dashboard.EventParked'
  dashboard.EventUnparked:
    action: send
    description: A parked event or timer has succeeded, or was discarded.
    channel:
      $ref: '#/channels/dashboard.EventUnparked'
  dashboard.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/dashboard.KeyRotationStarted'
  dashboard.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/dashboard.KeyRotated'
  dashboard.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/dashboard.CommandSucceeded'
  dashboard.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/dashboard.CommandRejected'
  dashboard.SecretRevealed:
    action: send
    description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
    channel:
      $ref: '#/channels/dashboard.SecretRevealed'
  dashboard.RequestRefused:
    action: send
    description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
    channel:
      $ref: '#/channels/dashboard.RequestRefused'
components:
  schemas:
    AcquireUsage:
      additionalProperties: false
      description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        owner:
          maxLength: 256
          minLength: 1
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        ttl:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - number
      - owner
      title: AcquireUsage
      type: object
    Act:
      description: 'One thing that a person, or a program, did: a line of the audit trail.'
      properties:
        time:
          format: date-time
          type: string
        person:
          type: string
        verified:
          type: boolean
        bypassed:
          default: false
          type: boolean
        command:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        event:
          type: string
        what:
          type: string
        refused:
          default: false
          type: boolean
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        uid:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        changes:
          items:
            $ref: '#/components/schemas/FieldChange'
          type: array
        more_changes:
          default: 0
          type: integer
        approved_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        approval_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        override_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        followed:
          items:
            $ref: '#/components/schemas/Consequence'
          type: array
        correlation_id:
          type: string
        service:
          type: string
        position:
          type: integer
        cursor:
          default: ''
          type: string
      required:
      - time
      - person
      - verified
      - event
      - what
      - correlation_id
      - service
      - position
      title: Act
      type: object
    Activate:
      description: Put the rest in place, and wait until it is healthy.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: activate
          default: activate
          type: string
        exported:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - exported
      title: Activate
      type: object
    ActivationChanged:
      description: A StageVersion's Activation was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: ActivationChanged
      type: object
    ActivationConfirmed:
      description: '`ConfirmActivation` has reported whether the exported files were applied.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        ok:
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - ok
      title: ActivationConfirmed
      type: object
    AddSite:
      additionalProperties: false
      description: Add a site, and admit the agent that presents the token with this `digest`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          type: string
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
        self_service:
          default: false
          type: boolean
      required:
      - site
      - digest
      title: AddSite
      type: object
    Adopt:
      description: Change nothing. Send a Helm release's values in `AdoptHelmValues`, and report its revision.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        kind:
          const: adopt
          default: adopt
          type: string
        helm_release:
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      - helm_release
      title: Adopt
      type: object
    AdoptHelmValues:
      additionalProperties: false
      description: 'Give an adopted instance the user-supplied values of its live Helm release, as its first revision.


        Its config cannot be changed or deployed until they have come. Sent again, this changes nothing.'
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        uid:
          type: string
        values:
          type: string
      required:
      - instance
      - uid
      - values
      title: AdoptHelmValues
      type: object
    AdoptionCheck:
      properties:
        finding:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        at:
          format: date-time
          type: string
        differences:
          items:
            $ref: '#/components/schemas/ObjectChange'
          type: array
      required:
      - finding
      - at
      title: AdoptionCheck
      type: object
    AdoptionCheckChanged:
      description: An adoption check has started or ended.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        finding:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        at:
          format: date-time
          type: string
        differences:
          items:
            $ref: '#/components/schemas/ObjectChange'
          type: array
      required:
      - product
      - instance
      - uid
      - finding
      - at
      title: AdoptionCheckChanged
      type: object
    AdoptionCheckRequested:
      description: An adopted instance's automatic upgrade is due. stage answers whether its record is what runs.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: AdoptionCheckRequested
      type: object
    AdvanceProfileRollout:
      additionalProperties: false
      description: Open the next wave now. In the last wave, make the revision the deployed one now.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_wave:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: AdvanceProfileRollout
      type: object
    AdvanceTrial:
      additionalProperties: false
      description: Open the next wave now, whether or not the present one has soaked.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        expected_number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_wave:
          anyOf:
          - maximum: 10
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: AdvanceTrial
      type: object
    AffectedInstance:
      properties:
        instance:
          type: string
        relation:
          type: string
        next_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        forced_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - relation
      - next_version
      title: AffectedInstance
      type: object
    AffectedInstances:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AffectedInstance'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        total:
          type: integer
        unreadable:
          items:
            type: string
          type: array
      required:
      - items
      - total
      title: AffectedInstances
      type: object
    AgentDefaults:
      properties:
        url:
          type: string
        image:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - url
      title: AgentDefaults
      type: object
    AlertOperators:
      additionalProperties: false
      description: Send news to a product's own destinations, and to no customer. The dashboard tells approvers
        so.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        topic:
          type: string
        headline:
          maxLength: 256
          minLength: 1
          type: string
        detail:
          maxLength: 4096
          type: string
      required:
      - product
      - topic
      - headline
      - detail
      title: AlertOperators
      type: object
    AllowDryRun:
      additionalProperties: false
      description: Let the agent of an instance's site fetch this draft for a short while. The gateway sends this.
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        instance:
          type: string
        draft:
          $ref: '#/components/schemas/DraftChoice'
      required:
      - target
      - instance
      - draft
      title: AllowDryRun
      type: object
    AppVersion:
      properties:
        sequence:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          maxLength: 128
          type: string
        config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
        status:
          enum:
          - pending
          - deploying
          - deployed
          - failed
          - past
          type: string
        running_config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        undeployed:
          default: false
          type: boolean
      required:
      - sequence
      - version
      - config_sequence
      - status
      title: AppVersion
      type: object
    AppVersionCreated:
      description: An instance has a new app version.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      title: AppVersionCreated
      type: object
    ApplyPlan:
      description: Bring a product's routing to `manifests`. A target that serves traffic gets there by `steps`.
      properties:
        kind:
          const: plan
          default: plan
          type: string
        product:
          type: string
        number:
          type: integer
        manifests:
          items:
            additionalProperties: true
            type: object
          type: array
        steps:
          items:
            $ref: '#/components/schemas/PlanStep'
          type: array
      required:
      - product
      - number
      - manifests
      - steps
      title: ApplyPlan
      type: object
    Approval:
      description: A command that was held, and what became of it.
      properties:
        approval_id:
          type: string
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        requested_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        state:
          type: string
        decided_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        decided_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        overridden:
          default: false
          type: boolean
        failure:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - approval_id
      - product
      - instance
      - request
      - summary
      - requested_by
      - requested_at
      - expires_at
      - state
      title: Approval
      type: object
    ApprovalCarriedOut:
      description: The service that an approved command is for has accepted it.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalCarriedOut
      type: object
    ApprovalDetails:
      properties:
        approval_id:
          type: string
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        requested_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        state:
          type: string
        decided_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        decided_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        overridden:
          default: false
          type: boolean
        failure:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        changes:
          items:
            $ref: '#/components/schemas/ReviewedChange'
          type: array
        diffs:
          items:
            $ref: '#/components/schemas/ReviewedDiff'
          type: array
        warnings:
          items:
            type: string
          type: array
        reaches:
          items:
            type: string
          type: array
        reached:
          default: 0
          type: integer
        result:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
      required:
      - approval_id
      - product
      - instance
      - request
      - summary
      - requested_by
      - requested_at
      - expires_at
      - state
      title: ApprovalDetails
      type: object
    ApprovalExpired:
      description: Nobody decided on a request in time.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalExpired
      type: object
    ApprovalFailed:
      description: The service that an approved command is for has refused it.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalFailed
      type: object
    ApprovalGranted:
      description: A second person has approved a request. `ApprovalCarriedOut`, `ApprovalFailed` or a lapse follows.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalGranted
      type: object
    ApprovalLapsed:
      description: A request is void, because what it would do has changed, or its sender has lost the right to
        it.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalLapsed
      type: object
    ApprovalOverridden:
      description: An operator has let a request through with no second person.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalOverridden
      type: object
    ApprovalRejected:
      description: A request was turned down.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalRejected
      type: object
    ApprovalRequested:
      description: A command waits for a second person.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        expires_at:
          format: date-time
          type: string
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      - expires_at
      title: ApprovalRequested
      type: object
    ApprovalWithdrawn:
      description: A request was taken back.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        approval_id:
          type: string
        request:
          type: string
        summary:
          type: string
        requested_by:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - approval_id
      - request
      - summary
      - requested_by
      title: ApprovalWithdrawn
      type: object
    ApproveRequest:
      additionalProperties: false
      description: 'Approve somebody else''s request, which you could have sent yourself, and carry it out.


        It takes a verified name, so it works over HTTP only.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        approval_id:
          maxLength: 64
          minLength: 1
          type: string
        reason:
          anyOf:
          - maxLength: 1000
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - approval_id
      title: ApproveRequest
      type: object
    Archive:
      properties:
        sequence:
          type: integer
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
        next_revision:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - sequence
      - files
      title: Archive
      type: object
    AttentionChanged:
      description: Something is wrong with an instance, or no longer is. Holds its whole list, as it now stands.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        attention:
          items:
            $ref: '#/components/schemas/Problem'
          type: array
      required:
      - product
      - instance
      - uid
      - attention
      title: AttentionChanged
      type: object
    AttentionCount:
      properties:
        product:
          type: string
        code:
          type: string
        count:
          type: integer
      required:
      - product
      - code
      - count
      title: AttentionCount
      type: object
    AttentionCounts:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AttentionCount'
          type: array
        instances:
          additionalProperties:
            type: integer
          type: object
      required:
      - items
      - instances
      title: AttentionCounts
      type: object
    AutomaticRollbackStarted:
      description: This StageVersion has failed, and the product's `auto_rollback` goes back to the last good one.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        to_number:
          type: integer
        to_version:
          type: string
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - to_number
      - to_version
      - reason
      title: AutomaticRollbackStarted
      type: object
    Begun:
      properties:
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - next_cursor
      title: Begun
      type: object
    Bundle:
      properties:
        files:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
        charts:
          items:
            $ref: '#/components/schemas/BundledChart'
          type: array
      required:
      - files
      title: Bundle
      type: object
    BundledChart:
      description: A chart to be made a real Helm release.
      properties:
        release_name:
          type: string
        namespace:
          type: string
        weight:
          default: 0
          type: integer
        package:
          anyOf:
          - type: string
          - properties:
              base64:
                type: string
            required:
            - base64
            type: object
        values:
          type: string
        flags:
          items:
            type: string
          type: array
      required:
      - release_name
      - namespace
      - package
      - values
      title: BundledChart
      type: object
    Calendar:
      properties:
        ics:
          type: string
      required:
      - ics
      title: Calendar
      type: object
    CancelUpgrade:
      additionalProperties: false
      description: Withdraw a requested upgrade that has not started.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        expected_upgrade_id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: CancelUpgrade
      type: object
    CatchUp:
      additionalProperties: false
      description: Answered once the service has acted on its sources' events, its due timers and its render jobs.
      properties:
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: CatchUp
      type: object
    CaughtUp:
      properties:
        head:
          type: integer
      required:
      - head
      title: CaughtUp
      type: object
    ChangePreview:
      properties:
        revision:
          $ref: '#/components/schemas/Revision'
        chosen:
          anyOf:
          - $ref: '#/components/schemas/RevisionRef'
          - type: 'null'
        desired_sequence:
          type: integer
        before:
          $ref: '#/components/schemas/RevisionRef'
        profiles:
          items:
            $ref: '#/components/schemas/ProfilePin'
          type: array
        applies_by_itself:
          type: boolean
        diff:
          $ref: '#/components/schemas/Diff'
      required:
      - revision
      - chosen
      - desired_sequence
      - before
      - profiles
      - applies_by_itself
      - diff
      title: ChangePreview
      type: object
    ChartValues:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          anyOf:
          - type: integer
          - type: 'null'
        config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
        values_yaml:
          type: string
        defaults_yaml:
          type: string
        problems:
          additionalProperties:
            type: string
          type: object
        editable_paths:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - values_yaml
      - defaults_yaml
      - problems
      - editable_paths
      title: ChartValues
      type: object
    CheckAdoption:
      additionalProperties: false
      description: Compare an adopted instance's record with its live objects again. `GetStage` shows the result.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: CheckAdoption
      type: object
    CheckCommands:
      additionalProperties: false
      description: 'Check commands about one product and its instances, each as if those before it had been carried
        out.


        It takes `PatchProduct`, `SetSupportedVersions`, `ScheduleRemoval`, `PauseVersion`, `ResumeVersion`,

        `SetFreeze`, `LiftFreeze`, `OnboardInstance`, `UpdateInstance`, `PatchInstance`, `PatchPlacement` and

        `MoveToHelmReleases`. A command that would be refused is left out of what the later ones see. Fields

        that guard against a change made meanwhile, such as `expected_fingerprint`, may go unchecked.'
      properties:
        product:
          type: string
        commands:
          items:
            $ref: '#/components/schemas/PlannedCommand'
          maxItems: 10000
          type: array
      required:
      - product
      - commands
      title: CheckCommands
      type: object
    CheckConsoleVersion:
      additionalProperties: false
      description: Whether the version in a URL is the one that an instance runs. None stands for the default console.
      properties:
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: CheckConsoleVersion
      type: object
    CheckExecutorAccess:
      additionalProperties: false
      description: Refuse unless an executor that is limited to `target` needs this just now. config sends this.
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        instance:
          type: string
        needs:
          enum:
          - bundle
          - draft
          - adoption
          type: string
        digest:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        draft:
          anyOf:
          - $ref: '#/components/schemas/DraftChoice'
          - type: 'null'
          default: null
      required:
      - target
      - instance
      - needs
      title: CheckExecutorAccess
      type: object
    ClaimTargetWork:
      additionalProperties: false
      description: 'Like `ClaimWork`, for the targets that `ClaimWork` does not serve, such as `helm`.


        Its subject ends with the target, as in `fleetline.work.stage.ClaimTargetWork.helm`, so that NATS can

        authorise each target by itself.'
      properties:
        executor:
          maxLength: 256
          minLength: 1
          type: string
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        limit:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
        skip_sites:
          items:
            maxLength: 4096
            type: string
          maxItems: 1000
          type: array
        only_sites:
          anyOf:
          - items:
              maxLength: 4096
              type: string
            maxItems: 10000
            type: array
          - type: 'null'
          default: null
      required:
      - executor
      - target
      title: ClaimTargetWork
      type: object
    ClaimWork:
      additionalProperties: false
      description: Take the work that has waited longest. It is handed out again if its lease runs out.
      properties:
        executor:
          maxLength: 256
          minLength: 1
          type: string
        target:
          maxLength: 256
          minLength: 1
          type: string
        limit:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
        skip_sites:
          items:
            maxLength: 4096
            type: string
          maxItems: 1000
          type: array
        only_sites:
          anyOf:
          - items:
              maxLength: 4096
              type: string
            maxItems: 10000
            type: array
          - type: 'null'
          default: null
      required:
      - executor
      - target
      title: ClaimWork
      type: object
    Claimed:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Work'
          type: array
      required:
      - items
      title: Claimed
      type: object
    CleanUpFailed:
      description: Deleting the objects of collected StageVersions, or of a leaving instance, will be tried again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - reason
      title: CleanUpFailed
      type: object
    CleanUpFinished:
      description: What only these collected StageVersions had deployed is gone.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        numbers:
          items:
            type: integer
          type: array
      required:
      - product
      - instance
      - uid
      - numbers
      title: CleanUpFinished
      type: object
    CloudEvent:
      properties:
        specversion:
          const: '1.0'
          default: '1.0'
          type: string
        id:
          type: string
        source:
          type: string
        type:
          type: string
        time:
          format: date-time
          type: string
        datacontenttype:
          default: application/json
          type: string
        position:
          type: integer
        previousid:
          default: ''
          type: string
        era:
          default: ''
          type: string
        actor:
          type: string
        correlationid:
          type: string
        command:
          default: ''
          type: string
        initiator:
          default: ''
          type: string
        verified:
          default: false
          type: boolean
        approvedby:
          default: ''
          type: string
        approvalid:
          default: ''
          type: string
        overridereason:
          default: ''
          type: string
        follows:
          default: ''
          type: string
        data:
          additionalProperties: true
          type: object
      required:
      - id
      - source
      - type
      - time
      - position
      - actor
      - correlationid
      - data
      title: CloudEvent
      type: object
    ClusterDescribed:
      description: An executor has found the version or the APIs of the instance's cluster to be new.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        cluster:
          $ref: '#/components/schemas/ClusterFacts'
      required:
      - product
      - instance
      - uid
      - cluster
      title: ClusterDescribed
      type: object
    ClusterFacts:
      description: What a chart's `.Capabilities` says of a cluster.
      properties:
        version:
          maxLength: 100
          pattern: ^v?\d+\.\d+[A-Za-z0-9_.+-]*$
          type: string
        api_versions:
          items:
            maxLength: 400
            pattern: ^[A-Za-z0-9./-]+$
            type: string
          maxItems: 5000
          type: array
      required:
      - version
      - api_versions
      title: ClusterFacts
      type: object
    ClusterObserved:
      description: A cluster that was dark has an observer again.
      properties:
        cluster:
          type: string
      required:
      - cluster
      title: ClusterObserved
      type: object
    ClusterWentDark:
      description: A cluster's observer is silent, or cannot see. The health of its instances is `unknown`.
      properties:
        cluster:
          type: string
        reason:
          type: string
        instances:
          type: integer
        products:
          additionalProperties:
            type: integer
          type: object
        again:
          default: false
          type: boolean
      required:
      - cluster
      - reason
      - instances
      title: ClusterWentDark
      type: object
    Collect:
      description: 'Remove what the StageVersions in `numbers` deployed, unless one in `kept` deployed it too.


        Where objects run, and a rollback would apply them again, remove all but those of `standing`.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        kind:
          const: collect
          default: collect
          type: string
        numbers:
          items:
            type: integer
          type: array
        kept:
          items:
            type: integer
          type: array
        active:
          type: integer
        standing:
          items:
            type: integer
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - numbers
      - kept
      - active
      title: Collect
      type: object
    CommandRejected:
      description: A command that nobody was waiting for, queued or plainly published, was refused.
      properties:
        command_id:
          type: string
        command:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        error:
          $ref: '#/components/schemas/Error'
      required:
      - command_id
      - command
      - error
      title: CommandRejected
      type: object
    CommandSucceeded:
      description: A queued command was carried out.
      properties:
        command_id:
          type: string
        command:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        result:
          additionalProperties: true
          type: object
      required:
      - command_id
      - command
      - result
      title: CommandSucceeded
      type: object
    CommonValues:
      properties:
        instances:
          type: integer
        values:
          additionalProperties:
            type: string
          type: object
      required:
      - instances
      - values
      title: CommonValues
      type: object
    CompareTargets:
      additionalProperties: false
      description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: CompareTargets
      type: object
    Comparison:
      description: An instance's record, beside what its target holds.
      properties:
        instance:
          type: string
        finding:
          enum:
          - pending
          - same
          - ahead
          - behind
          - drifted
          - taken
          - unknown
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        differences:
          items:
            type: string
          type: array
      required:
      - instance
      - finding
      - active
      - version
      title: Comparison
      type: object
    ComparisonFinished:
      description: stage has reported every diverged target. After a restore, automatic upgrades wait for this.
      properties:
        backup_taken_at:
          format: date-time
          type: string
      required:
      - backup_taken_at
      title: ComparisonFinished
      type: object
    ComparisonPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Comparison'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        counts:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - pending
            - same
            - ahead
            - behind
            - drifted
            - taken
            - unknown
          type: object
      required:
      - items
      - counts
      title: ComparisonPage
      type: object
    Config:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        values:
          additionalProperties:
            type: string
          type: object
        missing:
          items:
            type: string
          type: array
        values_yaml:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - version
      - sequence
      - config_sequence
      - values
      - missing
      title: Config
      type: object
    ConfigPreview:
      description: What an upgrade would make of an instance's config, were it to start now.
      properties:
        from_version:
          maxLength: 128
          type: string
        version:
          maxLength: 128
          type: string
        values:
          additionalProperties:
            type: string
          type: object
        added:
          items:
            type: string
          type: array
        dropped:
          items:
            type: string
          type: array
        changed:
          items:
            type: string
          type: array
        missing:
          items:
            type: string
          type: array
        left_behind:
          items:
            type: string
          type: array
      required:
      - from_version
      - version
      - values
      - added
      - dropped
      - changed
      - missing
      - left_behind
      title: ConfigPreview
      type: object
    ConfigRequired:
      description: An instance's first install, or its next step, lacks required values.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        missing:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - missing
      title: ConfigRequired
      type: object
    ConfigRestored:
      description: An earlier revision is current again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        before:
          additionalProperties: true
          type: object
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      title: ConfigRestored
      type: object
    ConfigSatisfied:
      description: An instance has all that this release requires.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - instance
      - uid
      - version
      title: ConfigSatisfied
      type: object
    ConfigSaved:
      description: A revision was saved.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        changed:
          items:
            type: string
          type: array
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        as_adopted:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - changed
      title: ConfigSaved
      type: object
    ConfigureProduct:
      additionalProperties: false
      description: 'Create a product, or replace its settings.


        If `deprecation_period` or `force_major` is left out, it goes back to its default. The others guard a

        rollout, so one that is left out stays as it is, and only null restores its default.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        deprecation_period:
          default: P3M
          maxLength: 64
          type: string
        force_major:
          default: false
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        drift:
          anyOf:
          - enum:
            - report
            - repair
            type: string
          - type: 'null'
          default: null
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        wave_soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - product
      title: ConfigureProduct
      type: object
    ConfigureRouting:
      additionalProperties: false
      description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
      properties:
        namespace:
          type: string
        host:
          maxLength: 256
          minLength: 1
          type: string
        name:
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
        port:
          maximum: 65535
          minimum: 1
          type: integer
        paths:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          minItems: 1
          type: array
        follow_referer:
          default: true
          type: boolean
        backend:
          default: istio
          enum:
          - istio
          - gateway-api
          type: string
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        scheme:
          default: https
          enum:
          - https
          - http
          type: string
        list_path:
          default: /
          maxLength: 256
          minLength: 1
          type: string
        instance_path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        pod:
          $ref: '#/components/schemas/Pod'
          default:
            replicas: 1
            env: {}
            env_from_secrets: []
            image_pull_secrets: []
            service_account: null
            resources:
              limits: {}
              requests: {}
            readiness:
              failure_threshold: 3
              initial_delay_seconds: 0
              path: null
              period_seconds: 10
              timeout_seconds: 1
            liveness: null
        legacy:
          anyOf:
          - $ref: '#/components/schemas/Legacy'
          - type: 'null'
          default: null
        ingress_gateway:
          anyOf:
          - $ref: '#/components/schemas/IngressGateway'
          - type: 'null'
          default: null
        openshift_route:
          default: false
          type: boolean
        parent_gateway:
          anyOf:
          - $ref: '#/components/schemas/ParentGateway'
          - type: 'null'
          default: null
        drain:
          default: PT10S
          maxLength: 64
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
      required:
      - namespace
      - host
      - name
      - image
      - port
      - product
      title: ConfigureRouting
      type: object
    ConfirmActivation:
      additionalProperties: false
      description: Report whether the exported files were applied, for a placement with `confirm`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        ok:
          type: boolean
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - number
      - ok
      title: ConfirmActivation
      type: object
    Consequence:
      description: An event that followed from an act or, with a `count` above one, all such events.
      properties:
        time:
          format: date-time
          type: string
        service:
          type: string
        position:
          type: integer
        event:
          type: string
        what:
          type: string
        count:
          default: 1
          type: integer
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
      required:
      - time
      - service
      - position
      - event
      - what
      title: Consequence
      type: object
    ConsoleAdded:
      description: A version needs a console.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          type: string
      required:
      - product
      - version
      - reason
      title: ConsoleAdded
      type: object
    ConsoleCheck:
      properties:
        product:
          type: string
        match:
          type: boolean
        expected:
          maxLength: 128
          type: string
        url:
          type: string
        list_url:
          type: string
      required:
      - product
      - match
      - expected
      - url
      - list_url
      title: ConsoleCheck
      type: object
    ConsoleRemoved:
      description: Nothing needs a version's console any more.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ConsoleRemoved
      type: object
    ContainerLog:
      properties:
        pod:
          type: string
        container:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        previous:
          default: false
          type: boolean
        text:
          type: string
      required:
      - pod
      - container
      - text
      title: ContainerLog
      type: object
    CountAttention:
      additionalProperties: false
      description: How many instances need attention, by product and code.
      properties:
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: CountAttention
      type: object
    CountHealth:
      additionalProperties: false
      description: How many of the selected instances there are of each product, running version and health.
      properties:
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        names:
          anyOf:
          - items:
              type: string
            maxItems: 200
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        attention:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        attention_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        health:
          anyOf:
          - enum:
            - healthy
            - unhealthy
            - unknown
            type: string
          - type: 'null'
          default: null
        drifted:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: CountHealth
      type: object
    CountInstances:
      additionalProperties: false
      description: How many of the selected instances there are of each product, running version and status.
      properties:
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        names:
          anyOf:
          - items:
              type: string
            maxItems: 200
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        attention:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        attention_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        health:
          anyOf:
          - enum:
            - healthy
            - unhealthy
            - unknown
            type: string
          - type: 'null'
          default: null
        drifted:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: CountInstances
      type: object
    CustomPlacement:
      description: An executor of your own does the work. It claims the target `custom/NAME`.
      properties:
        deadline:
          default: PT15M
          maxLength: 64
          type: string
        migration_deadline:
          default: PT1H
          maxLength: 64
          type: string
        target:
          const: custom
          default: custom
          type: string
        name:
          type: string
        options:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 32
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
      required:
      - name
      title: CustomPlacement
      type: object
    CustomerNotified:
      description: A notice was stored, and queued for each destination that takes it.
      properties:
        kind:
          enum:
          - version-supported
          - version-deprecated
          - removal-scheduled
          - removal-reminder
          - removal-called-off
          - upgrade-scheduled
          - upgrade-missed
          - upgrade-forced
          - upgrade-blocked
          - upgrade-cancelled
          - upgrade-completed
          - upgrade-failed
          type: string
        title:
          type: string
        body:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        subkind:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        number:
          type: integer
        destinations:
          type: integer
      required:
      - kind
      - title
      - body
      - product
      - instance
      - uid
      - number
      - destinations
      title: CustomerNotified
      type: object
    DateChange:
      description: A line's dates before and after a withdrawal. None of them moves earlier, and null is no date.
      properties:
        version:
          maxLength: 128
          type: string
        removable_from_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removable_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - version
      - removable_from_before
      - removable_from
      - removal_at_before
      - removal_at
      title: DateChange
      type: object
    DeclaredValues:
      description: A whole set of values. The release decides if they are read as KOTS items or as a chart's tree.
      properties:
        files:
          items:
            $ref: '#/components/schemas/ValuesYaml'
          type: array
        secrets:
          additionalProperties:
            $ref: '#/components/schemas/ValueFile'
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
      title: DeclaredValues
      type: object
    DeleteProduct:
      additionalProperties: false
      description: Delete a product that has no instance, with all that any service keeps for it but its events.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        dry_run:
          default: false
          type: boolean
      required:
      - product
      title: DeleteProduct
      type: object
    DeleteRelease:
      additionalProperties: false
      description: 'Delete a release that is not listed, and that no instance runs or is moving to.


        From this moment it counts as not published. config answers with `ReleaseDeleted` or, if an instance''s

        config history pins it, with `ReleaseDeletionRefused`. `GetRelease` shows that beforehand.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        dry_run:
          default: false
          type: boolean
        expected_digest:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: DeleteRelease
      type: object
    DeletedProduct:
      properties:
        product:
          type: string
        releases:
          items:
            maxLength: 128
            type: string
          type: array
      required:
      - product
      - releases
      title: DeletedProduct
      type: object
    DeliveriesAbandoned:
      description: A destination has failed for so long that its oldest messages are no longer tried.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        count:
          type: integer
      required:
      - product
      - instance
      - destination
      - count
      title: DeliveriesAbandoned
      type: object
    Delivery:
      description: One message on its way to one destination.
      properties:
        number:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        title:
          type: string
        state:
          enum:
          - pending
          - delivered
          - abandoned
          type: string
        attempts:
          type: integer
        error:
          anyOf:
          - type: string
          - type: 'null'
        queued_at:
          format: date-time
          type: string
        delivered_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - number
      - notice
      - product
      - instance
      - destination
      - title
      - state
      - attempts
      - error
      - queued_at
      - delivered_at
      title: Delivery
      type: object
    DeliveryFailed:
      description: A destination did not take a message.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        attempt:
          type: integer
        error:
          type: string
        retry_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - destination
      - delivery
      - notice
      - attempt
      - error
      - retry_at
      title: DeliveryFailed
      type: object
    DeliverySucceeded:
      description: A destination took a message.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        attempt:
          type: integer
      required:
      - product
      - instance
      - destination
      - delivery
      - notice
      - attempt
      title: DeliverySucceeded
      type: object
    Deploy:
      description: Check everything, and put in place what the migrations need. What runs is left alone.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: deploy
          default: deploy
          type: string
        migrations:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - migrations
      title: Deploy
      type: object
    DeployProfile:
      additionalProperties: false
      description: Roll out the newest revision of a profile. It takes the place of an earlier revision's rollout.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: DeployProfile
      type: object
    DeployVersion:
      additionalProperties: false
      description: Deploy the current revision of an app version of the desired or the running release.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        expected_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_desired_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        allow_empty:
          default: false
          type: boolean
      required:
      - instance
      title: DeployVersion
      type: object
    DeploymentRefused:
      description: An install or an upgrade could not be rendered.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        reason:
          type: string
        missing:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - reason
      title: DeploymentRefused
      type: object
    DeploymentRequested:
      description: stage is to run this vector.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
        left_behind:
          items:
            type: string
          type: array
        helm_releases:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - purpose
      title: DeploymentRequested
      type: object
    DeprecationAnnounced:
      description: The instance's line is deprecated, or it has come to a line that is.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removable_from:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removable_from
      title: DeprecationAnnounced
      type: object
    DescribeSite:
      additionalProperties: false
      description: Record what a site's agent says of itself. It sends this when it starts, and on any change.
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        facts:
          $ref: '#/components/schemas/SiteFacts'
      required:
      - target
      - facts
      title: DescribeSite
      type: object
    Destination:
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        url:
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            type: array
          - type: 'null'
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
        pending:
          type: integer
        delivered_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        error:
          anyOf:
          - type: string
          - type: 'null'
        next_try_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - name
      - url
      - kinds
      - selector
      - pending
      - delivered_at
      - failing_since
      - error
      - next_try_at
      title: Destination
      type: object
    DestinationProbed:
      description: A test message was queued.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
      required:
      - product
      - instance
      - destination
      - delivery
      title: DestinationProbed
      type: object
    DestinationRemoved:
      description: A destination was removed, by itself or with its instance.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
      required:
      - product
      - instance
      - destination
      title: DestinationRemoved
      type: object
    DestinationRetried:
      description: A destination is tried before its next retry is due.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        requeued:
          type: integer
      required:
      - product
      - instance
      - destination
      - requeued
      title: DestinationRetried
      type: object
    DestinationSet:
      description: A destination was added or replaced.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        before:
          additionalProperties: true
          type: object
        url:
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            type: array
          - type: 'null'
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - destination
      - url
      - kinds
      - selector
      title: DestinationSet
      type: object
    Detail:
      description: 'One cause of a refusal: a rule that is broken, or a field that is wrong.'
      properties:
        message:
          type: string
        rule:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        field:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - message
      title: Detail
      type: object
    Diff:
      properties:
        values:
          type: string
        rendered:
          type: string
        settings:
          items:
            type: string
          type: array
        profiles:
          items:
            type: string
          type: array
      required:
      - values
      - rendered
      title: Diff
      type: object
    DiffConfig:
      additionalProperties: false
      description: 'Unified diffs of the values and of the rendered YAML, between any two revisions.


        If `from` is the revision that runs, it is rendered with the settings that it was deployed with. If `to`

        has no `config_sequence`, it has the profiles that a deployment would give it.'
      properties:
        instance:
          type: string
        from:
          $ref: '#/components/schemas/RevisionRef'
        to:
          $ref: '#/components/schemas/RevisionRef'
        expand:
          default: false
          type: boolean
      required:
      - instance
      - from
      - to
      title: DiffConfig
      type: object
    DiffProfile:
      additionalProperties: false
      description: Compare the scope and the values of two revisions. `PreviewProfile` compares manifests.
      properties:
        product:
          type: string
        profile:
          type: string
        from_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        to_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: DiffProfile
      type: object
    DirectoryPlacement:
      description: Manifests are written under the deployer's data folder.
      properties:
        target:
          const: directory
          default: directory
          type: string
        confirm:
          default: false
          type: boolean
      title: DirectoryPlacement
      type: object
    DiscardParked:
      additionalProperties: false
      description: Give up a parked event or timer for good. Those held behind it follow.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        event_id:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - event_id
      title: DiscardParked
      type: object
    DivergedTarget:
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        finding:
          enum:
          - pending
          - same
          - ahead
          - behind
          - drifted
          - taken
          - unknown
          type: string
      required:
      - product
      - instance
      - uid
      - finding
      title: DivergedTarget
      type: object
    Done:
      description: The result of a command that has nothing to report.
      properties: {}
      title: Done
      type: object
    DownloadVersion:
      additionalProperties: false
      description: An app version as a KOTS archive. It is a command, since it can reveal secrets.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        decrypt:
          default: false
          type: boolean
        for_kots:
          default: false
          type: boolean
        history:
          default: true
          type: boolean
        history_from:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: DownloadVersion
      type: object
    Draft:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        files:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
        masked:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
        charts:
          items:
            $ref: '#/components/schemas/BundledChart'
          type: array
        masked_charts:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - files
      - masked
      - migrations
      title: Draft
      type: object
    DraftChoice:
      description: The fields of a `FetchDraft` that choose its revision.
      properties:
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      title: DraftChoice
      type: object
    DriftDetected:
      description: Live objects differ from the active StageVersion. It comes again if other objects drift.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        number:
          type: integer
        objects:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - number
      - objects
      title: DriftDetected
      type: object
    DriftResolved:
      description: The live objects match the active StageVersion again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: DriftResolved
      type: object
    EditablePaths:
      properties:
        product:
          type: string
        paths:
          items:
            type: string
          type: array
      required:
      - product
      - paths
      title: EditablePaths
      type: object
    EditablePathsChanged:
      description: Customers may now edit these paths, and no others.
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        paths:
          items:
            type: string
          type: array
      required:
      - product
      - paths
      title: EditablePathsChanged
      type: object
    EndSessions:
      additionalProperties: false
      description: 'End one session, or all of a name. Their holder can sign in again, if their token or groups
        allow.


        A token that a person issued under single sign-on, and that would expire with the session, is revoked.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        name:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        session_id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: EndSessions
      type: object
    EndedSessions:
      properties:
        count:
          type: integer
        revoked_tokens:
          default: 0
          type: integer
      required:
      - count
      title: EndedSessions
      type: object
    Error:
      properties:
        code:
          enum:
          - invalid
          - not-found
          - conflict
          - policy-violation
          - too-large
          - unavailable
          - internal
          type: string
        message:
          type: string
        details:
          items:
            $ref: '#/components/schemas/Detail'
          type: array
      required:
      - code
      - message
      - details
      title: Error
      type: object
    EventParked:
      description: The service could not act on an event or a timer. Such an event holds back later ones.
      properties:
        event_id:
          type: string
        event_type:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        error:
          type: string
      required:
      - event_id
      - event_type
      - product
      - instance
      - error
      title: EventParked
      type: object
    EventUnparked:
      description: A parked event or timer has succeeded, or was discarded.
      properties:
        event_id:
          type: string
        event_type:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        discarded:
          type: boolean
      required:
      - event_id
      - event_type
      - product
      - instance
      - discarded
      title: EventUnparked
      type: object
    ExplainConfig:
      additionalProperties: false
      description: Each value's source and what it overrides. It names profiles, so it is not for customers.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: ExplainConfig
      type: object
    ExplainRoute:
      additionalProperties: false
      description: Which console gets a URL, and why.
      properties:
        product:
          type: string
        url:
          maxLength: 4096
          type: string
        referer:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        navigation:
          default: false
          type: boolean
      required:
      - product
      - url
      title: ExplainRoute
      type: object
    ExplainedValue:
      properties:
        name:
          type: string
        source:
          $ref: '#/components/schemas/ValueSource'
        overrides:
          items:
            $ref: '#/components/schemas/ValueSource'
          type: array
      required:
      - name
      - source
      title: ExplainedValue
      type: object
    Explanation:
      properties:
        profiles:
          items:
            $ref: '#/components/schemas/ProfilePin'
          type: array
        items:
          items:
            $ref: '#/components/schemas/ExplainedValue'
          type: array
        pending:
          $ref: '#/components/schemas/PendingChanges'
      required:
      - profiles
      - items
      - pending
      title: Explanation
      type: object
    ExtendLease:
      additionalProperties: false
      description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
      required:
      - token
      title: ExtendLease
      type: object
    ExtractProfile:
      additionalProperties: false
      description: 'Create a profile from the values that instances have in common.


        When an instance takes the profile, its own copies of these values go, and its manifests stay the same.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        priority:
          default: 0
          maximum: 1000000
          minimum: -1000000
          type: integer
        only:
          items:
            maxLength: 4096
            type: string
          type: array
      required:
      - product
      - profile
      title: ExtractProfile
      type: object
    Failure:
      properties:
        number:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
        output:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - number
      - reason
      - output
      title: Failure
      type: object
    FetchBundle:
      additionalProperties: false
      description: The rendered manifests of a deployment, secrets included.
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        digest:
          maxLength: 256
          minLength: 1
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - digest
      title: FetchBundle
      type: object
    FetchDraft:
      additionalProperties: false
      description: The manifests that deploying a revision would give, secrets included, for an executor's dry run.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: FetchDraft
      type: object
    FetchHealthChecks:
      additionalProperties: false
      description: The Prometheus checks that apply to a cluster's instances, with credentials. It needs the lease.
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        cluster:
          maxLength: 4096
          type: string
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
      required:
      - target
      - cluster
      - token
      title: FetchHealthChecks
      type: object
    FetchStanding:
      additionalProperties: false
      description: 'Where an instance is placed, and what it runs: what an executor needs for a dry run.'
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: FetchStanding
      type: object
    FieldChange:
      description: Each side is JSON text, the mask, or null for a field that is not there.
      properties:
        path:
          type: string
        before:
          anyOf:
          - type: string
          - type: 'null'
        after:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - path
      - before
      - after
      title: FieldChange
      type: object
    FindCommonValues:
      additionalProperties: false
      description: The values that every selected instance has set itself, to the same value. A list counts as a
        whole.
      properties:
        product:
          type: string
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - product
      title: FindCommonValues
      type: object
    FindHelmReleases:
      additionalProperties: false
      description: A cluster's deployed Helm releases. It changes nothing, and is a command since it reads a cluster.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        context:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        chart:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: FindHelmReleases
      type: object
    FindMarks:
      additionalProperties: false
      description: The first step of reading the audit trail from each service. `ReadTrail` takes all the steps.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        person:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      title: FindMarks
      type: object
    FindReleaseOfChart:
      additionalProperties: false
      description: Which version of a product an instance runs, if its Helm release has this chart.
      properties:
        product:
          type: string
        chart:
          maxLength: 256
          minLength: 1
          type: string
        chart_version:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - product
      - chart
      - chart_version
      title: FindReleaseOfChart
      type: object
    Finding:
      description: What one log has on a `Mark`.
      properties:
        act:
          anyOf:
          - $ref: '#/components/schemas/Act'
          - type: 'null'
          default: null
        follows:
          additionalProperties:
            type: integer
          type: object
        followed:
          items:
            $ref: '#/components/schemas/Consequence'
          type: array
        first_mark:
          anyOf:
          - $ref: '#/components/schemas/Mark'
          - type: 'null'
          default: null
      title: Finding
      type: object
    Findings:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
      required:
      - items
      title: Findings
      type: object
    FleetPart:
      description: The instances that are of these products and match this selector. What is left out sets no limit.
      properties:
        products:
          anyOf:
          - items:
              type: string
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      title: FleetPart
      type: object
    ForcedUpgrade:
      description: What the end of its line's support means for an instance. Its customer may read all of it.
      properties:
        state:
          type: string
        at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        message:
          type: string
      required:
      - state
      - at
      - message
      title: ForcedUpgrade
      type: object
    Forecast:
      description: '`items` is one page of the upgrades, in order of time. All else covers the whole forecast.'
      properties:
        items:
          items:
            $ref: '#/components/schemas/ForecastUpgrade'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        product:
          type: string
        until:
          format: date-time
          type: string
        total:
          type: integer
        changes:
          items:
            $ref: '#/components/schemas/ListChange'
          type: array
        waves:
          items:
            $ref: '#/components/schemas/Wave'
          type: array
        days:
          items:
            $ref: '#/components/schemas/ForecastDay'
          type: array
        stalls:
          items:
            $ref: '#/components/schemas/Stall'
          type: array
        warnings:
          items:
            type: string
          type: array
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - items
      - product
      - until
      - total
      - changes
      - waves
      - days
      - stalls
      - warnings
      title: Forecast
      type: object
    ForecastDay:
      properties:
        day:
          format: date
          type: string
        upgrades:
          type: integer
        forced:
          type: integer
      required:
      - day
      - upgrades
      - forced
      title: ForecastDay
      type: object
    ForecastUpgrade:
      properties:
        at:
          format: date-time
          type: string
        instance:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        manual:
          type: boolean
      required:
      - at
      - instance
      - from_version
      - to_version
      - kind
      - forced
      - manual
      title: ForecastUpgrade
      type: object
    ForgetHealthSource:
      additionalProperties: false
      description: Drop a source that will report no more, so that its silence does not keep the instance `unknown`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        source:
          type: string
      required:
      - instance
      - source
      title: ForgetHealthSource
      type: object
    Form:
      description: Values that the schema lacks, as all do if there is no schema, are in a last group with no name.
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          anyOf:
          - type: integer
          - type: 'null'
        config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
        has_schema:
          type: boolean
        groups:
          items:
            $ref: '#/components/schemas/FormGroup'
          type: array
        missing:
          items:
            type: string
          type: array
        desired_sequence:
          default: 0
          type: integer
        ahead:
          default: false
          type: boolean
        running:
          anyOf:
          - $ref: '#/components/schemas/RevisionRef'
          - type: 'null'
          default: null
        undeployed:
          items:
            type: string
          type: array
        changed:
          items:
            type: string
          type: array
        is_chart:
          default: false
          type: boolean
      required:
      - version
      - sequence
      - config_sequence
      - has_schema
      - groups
      - missing
      title: Form
      type: object
    FormGroup:
      properties:
        name:
          type: string
        title:
          default: ''
          type: string
        description:
          default: ''
          type: string
        applies:
          default: true
          type: boolean
        items:
          items:
            $ref: '#/components/schemas/FormItem'
          type: array
      required:
      - name
      - items
      title: FormGroup
      type: object
    FormItem:
      description: An item of the schema, with its templates run. A `label` or a `heading` has no value.
      properties:
        name:
          type: string
        type:
          enum:
          - text
          - textarea
          - password
          - bool
          - file
          - select_one
          - radio
          - dropdown
          - label
          - heading
          type: string
        title:
          default: ''
          type: string
        help_text:
          default: ''
          type: string
        value:
          default: ''
          type: string
        is_set:
          default: false
          type: boolean
        default:
          type: string
          default: ''
        is_shared:
          default: false
          type: boolean
        filename:
          default: ''
          type: string
        secret:
          default: false
          type: boolean
        required:
          default: false
          type: boolean
        readonly:
          default: false
          type: boolean
        hidden:
          default: false
          type: boolean
        repeatable:
          default: false
          type: boolean
        importable:
          default: false
          type: boolean
        applies:
          default: true
          type: boolean
        options:
          items:
            $ref: '#/components/schemas/FormOption'
          type: array
        problem:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - name
      - type
      title: FormItem
      type: object
    FormOption:
      properties:
        name:
          type: string
        title:
          type: string
      required:
      - name
      - title
      title: FormOption
      type: object
    Freeze:
      description: A time in which no upgrade starts. It is over at `end`.
      properties:
        name:
          type: string
        start:
          format: date-time
          type: string
        end:
          format: date-time
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - start
      - end
      title: Freeze
      type: object
    Freezes:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
        matched:
          additionalProperties:
            type: integer
          type: object
      required:
      - items
      title: Freezes
      type: object
    GetAgentDefaults:
      additionalProperties: false
      description: The address and the image for an agent's manifests.
      properties: {}
      title: GetAgentDefaults
      type: object
    GetApproval:
      additionalProperties: false
      description: One request, with what it would change.
      properties:
        approval_id:
          maxLength: 64
          minLength: 1
          type: string
      required:
      - approval_id
      title: GetApproval
      type: object
    GetCalendar:
      additionalProperties: false
      description: An instance's coming upgrades, deadlines and freezes. It names no other instance.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetCalendar
      type: object
    GetChartValues:
      additionalProperties: false
      description: The values of an instance whose release is a plain chart, as YAML for an editor.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        restricted:
          default: false
          type: boolean
      required:
      - instance
      title: GetChartValues
      type: object
    GetConfig:
      additionalProperties: false
      description: The values in effect, with secrets masked.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: GetConfig
      type: object
    GetConfigForm:
      additionalProperties: false
      description: The schema, resolved against the chosen app version's values, for a form to be built from.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        values:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        changed_since:
          anyOf:
          - $ref: '#/components/schemas/RevisionRef'
          - type: 'null'
          default: null
      required:
      - instance
      title: GetConfigForm
      type: object
    GetDelivery:
      additionalProperties: false
      description: How one delivery stands.
      properties:
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - number
      title: GetDelivery
      type: object
    GetEditablePaths:
      additionalProperties: false
      description: The paths of a product's chart that customers may edit. There are none at first.
      properties:
        product:
          type: string
      required:
      - product
      title: GetEditablePaths
      type: object
    GetForecast:
      additionalProperties: false
      description: 'Every upgrade to come, if each succeeds and nobody steps in.


        With `versions` it is the dry run of a list change: what `SetSupportedVersions` would lead to.'
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          type: string
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        versions:
          anyOf:
          - items:
              maxLength: 128
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - additionalProperties:
              format: date-time
              type: string
            propertyNames:
              maxLength: 128
            type: object
          - type: 'null'
          default: null
        upgrade_takes:
          default: PT5M
          maxLength: 64
          type: string
      required:
      - product
      title: GetForecast
      type: object
    GetHealth:
      additionalProperties: false
      description: An instance's health with each signal behind it, its drifted fields, and its verification.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetHealth
      type: object
    GetInstance:
      additionalProperties: false
      description: What an instance runs, where it is going, and why it is not moving.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetInstance
      type: object
    GetKeys:
      additionalProperties: false
      description: Which keys the service's secrets are encrypted with.
      properties: {}
      title: GetKeys
      type: object
    GetOwnValues:
      additionalProperties: false
      description: The values that were set for this instance, in the app version that is deployed or being deployed.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetOwnValues
      type: object
    GetProfile:
      additionalProperties: false
      description: A revision of a profile, by default the newest, with secrets masked.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: GetProfile
      type: object
    GetProfileRollout:
      additionalProperties: false
      description: How far the latest rollout of a profile has come, wave by wave.
      properties:
        product:
          type: string
        profile:
          type: string
      required:
      - product
      - profile
      title: GetProfileRollout
      type: object
    GetRelease:
      additionalProperties: false
      description: One release, with its notes and what pins it.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: GetRelease
      type: object
    GetRollouts:
      additionalProperties: false
      description: How far each supported version of a product has come, and how its slots are used.
      properties:
        product:
          type: string
      required:
      - product
      title: GetRollouts
      type: object
    GetRouting:
      additionalProperties: false
      description: The consoles to keep, and the Kubernetes objects for them.
      properties:
        product:
          type: string
      required:
      - product
      title: GetRouting
      type: object
    GetSending:
      additionalProperties: false
      description: Whether sending is paused, and why.
      properties: {}
      title: GetSending
      type: object
    GetSite:
      additionalProperties: false
      description: A site's state, what its agent has said, and its instances.
      properties:
        site:
          type: string
      required:
      - site
      title: GetSite
      type: object
    GetStage:
      additionalProperties: false
      description: Which StageVersion is desired, and which is active.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetStage
      type: object
    GetStageVersion:
      additionalProperties: false
      description: 'One StageVersion: by default the desired one.'
      properties:
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: GetStageVersion
      type: object
    GetStatus:
      additionalProperties: false
      description: How far behind the service is, and whether any event or work is stuck.
      properties: {}
      title: GetStatus
      type: object
    GetSupportedVersions:
      additionalProperties: false
      description: A product's supported list, ascending.
      properties:
        product:
          type: string
      required:
      - product
      title: GetSupportedVersions
      type: object
    GetTrial:
      additionalProperties: false
      description: How far a trial has come, wave by wave.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: GetTrial
      type: object
    GetUpgradeGraph:
      additionalProperties: false
      description: 'What a customer may see: their version, the supported ones with their dates, and the way up.'
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetUpgradeGraph
      type: object
    GetValueChanges:
      additionalProperties: false
      description: 'For the audit trail: the values before and after a save or a restore, with secrets masked.'
      properties:
        position:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
      required:
      - position
      title: GetValueChanges
      type: object
    Grant:
      description: A role in a part of the fleet.
      properties:
        products:
          anyOf:
          - items:
              type: string
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        role:
          type: string
        reveals:
          default: false
          type: boolean
      required:
      - role
      title: Grant
      type: object
    GraphStep:
      properties:
        version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        automatic:
          type: boolean
        forced:
          type: boolean
        irreversible:
          default: false
          type: boolean
        trial:
          default: false
          type: boolean
        from_version:
          maxLength: 128
          type: string
        expected_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        published:
          default: true
          type: boolean
        notes:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - version
      - kind
      - automatic
      - forced
      - from_version
      - expected_at
      title: GraphStep
      type: object
    GraphVersion:
      properties:
        version:
          maxLength: 128
          type: string
        deprecated:
          type: boolean
        removable_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        supported_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        paused:
          default: false
          type: boolean
        supported:
          type: boolean
        running:
          type: boolean
        trial:
          default: false
          type: boolean
        withdrawal_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - version
      - deprecated
      - removable_from
      - removal_at
      - supported
      - running
      title: GraphVersion
      type: object
    HealthChanged:
      description: An instance's health has changed, or the reason for it.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        health:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        observed:
          default: true
          type: boolean
        flapping:
          default: false
          type: boolean
        previous:
          type: string
        number:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        cluster_dark:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - health
      - previous
      title: HealthChanged
      type: object
    HealthChecks:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ListedCheck'
          type: array
      required:
      - items
      title: HealthChecks
      type: object
    HealthChecksChanged:
      description: A product's Prometheus checks have changed. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        checks:
          items:
            $ref: '#/components/schemas/ListedCheck'
          type: array
      required:
      - product
      - checks
      title: HealthChecksChanged
      type: object
    HealthCount:
      properties:
        product:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        health:
          type: string
        count:
          type: integer
        drifted:
          type: integer
      required:
      - product
      - version
      - health
      - count
      - drifted
      title: HealthCount
      type: object
    HealthCounts:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HealthCount'
          type: array
      required:
      - items
      title: HealthCounts
      type: object
    Heartbeat:
      properties:
        wait_seconds:
          default: 20
          maximum: 25
          minimum: 1
          type: number
        wants_work:
          default: true
          type: boolean
        holding:
          items:
            exclusiveMaximum: 9223372036854775808
            minimum: 1
            type: integer
          maxItems: 256
          type: array
        observing:
          anyOf:
          - $ref: '#/components/schemas/Observing'
          - type: 'null'
          default: null
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
        repeated:
          default: false
          type: boolean
      required:
      - digest
      title: Heartbeat
      type: object
    HeartbeatReplies:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HeartbeatReply'
          type: array
      required:
      - items
      title: HeartbeatReplies
      type: object
    HeartbeatReply:
      properties:
        claim:
          default: false
          type: boolean
        withdrawn:
          items:
            exclusiveMaximum: 9223372036854775808
            minimum: 1
            type: integer
          type: array
        observe:
          default: false
          type: boolean
        describe:
          default: false
          type: boolean
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        due_in_seconds:
          anyOf:
          - type: number
          - type: 'null'
          default: null
      title: HeartbeatReply
      type: object
    HelmPlan:
      description: What stage knows of an instance's Helm releases. Only work for the target `helm` has one.
      properties:
        active:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        active_version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        standing:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        kept:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        rollback_to:
          anyOf:
          - items:
              $ref: '#/components/schemas/HelmRevision'
            type: array
          - type: 'null'
          default: null
      title: HelmPlan
      type: object
    HelmReport:
      description: What Helm did, or is about to do, for one piece of work.
      properties:
        revisions:
          items:
            $ref: '#/components/schemas/HelmRevision'
          maxItems: 200
          type: array
        hooks:
          items:
            $ref: '#/components/schemas/HookRun'
          maxItems: 500
          type: array
        irreversible:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 200
          type: array
      title: HelmReport
      type: object
    HelmRevision:
      description: One revision of a Helm release, as `helm history` numbers it.
      properties:
        name:
          type: string
        namespace:
          type: string
        revision:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - name
      - namespace
      - revision
      title: HelmRevision
      type: object
    HelmRevisionsRecorded:
      description: A StageVersion has made or adopted Helm revisions, or run hooks. Holds all of them so far.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        helm_revisions:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        hooks:
          items:
            $ref: '#/components/schemas/HookRun'
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - helm_revisions
      - hooks
      title: HelmRevisionsRecorded
      type: object
    HistoryEntry:
      properties:
        config_sequence:
          type: integer
        actor:
          type: string
        time:
          format: date-time
          type: string
        message:
          anyOf:
          - type: string
          - type: 'null'
        changed:
          items:
            type: string
          type: array
        current:
          type: boolean
        running:
          default: false
          type: boolean
        parent:
          anyOf:
          - $ref: '#/components/schemas/RevisionRef'
          - type: 'null'
          default: null
        profiles:
          items:
            $ref: '#/components/schemas/ProfilePin'
          type: array
      required:
      - config_sequence
      - actor
      - time
      - message
      - changed
      - current
      title: HistoryEntry
      type: object
    HookRun:
      description: One run of a chart's hook.
      properties:
        release:
          type: string
        kind:
          maxLength: 256
          minLength: 1
          type: string
        name:
          maxLength: 256
          minLength: 1
          type: string
        event:
          maxLength: 256
          minLength: 1
          type: string
        state:
          maxLength: 256
          minLength: 1
          type: string
        started_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        finished_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - release
      - kind
      - name
      - event
      - state
      title: HookRun
      type: object
    IdentifySite:
      additionalProperties: false
      description: Which site has this token, if any has. The gateway sends this.
      properties:
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
      required:
      - digest
      title: IdentifySite
      type: object
    IngressGateway:
      description: An Istio ingress gateway of the consoles' own, in their namespace.
      properties:
        name:
          type: string
        replicas:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        service_type:
          default: ClusterIP
          enum:
          - ClusterIP
          - NodePort
          - LoadBalancer
          type: string
      required:
      - name
      title: IngressGateway
      type: object
    Inspect:
      description: Change nothing, and report as `found` what the target holds. It may run beside other work.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        kind:
          const: inspect
          default: inspect
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        checks_adoption:
          default: false
          type: boolean
        checks_placement:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - adopted
      - active
      - active_digest
      title: Inspect
      type: object
    InstallRetargeted:
      description: An instance that runs nothing yet is to install a newer release instead, with the same values.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        replaces:
          maxLength: 128
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - replaces
      title: InstallRetargeted
      type: object
    InstallWhenReady:
      additionalProperties: false
      description: Let an instance that was onboarded with `deploy=false` install, once it has its required values.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: InstallWhenReady
      type: object
    Instance:
      properties:
        auto_minor:
          type: boolean
        soak:
          default: P3D
          maxLength: 64
          type: string
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        desired_version:
          maxLength: 128
          type: string
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        hold:
          type: boolean
        hold_cause:
          anyOf:
          - enum:
            - adoption
            - request
            - failure
            - rollback
            type: string
          - type: 'null'
          default: null
        hold_warning:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        forced_upgrade:
          anyOf:
          - $ref: '#/components/schemas/ForcedUpgrade'
          - type: 'null'
          default: null
        path:
          items:
            $ref: '#/components/schemas/Step'
          type: array
        upgrade:
          anyOf:
          - $ref: '#/components/schemas/Upgrade'
          - type: 'null'
        upgrade_due:
          default: false
          type: boolean
        window:
          type: string
        next_opening:
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: 'null'
          default: null
        next_openings:
          items:
            $ref: '#/components/schemas/Opening'
          type: array
        follows:
          items:
            type: string
          maxItems: 16
          type: array
        waits_for:
          items:
            type: string
          maxItems: 16
          type: array
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        placement_check:
          anyOf:
          - $ref: '#/components/schemas/PlacementCheck'
          - type: 'null'
          default: null
        warnings:
          items:
            type: string
          type: array
        attention:
          items:
            $ref: '#/components/schemas/Problem'
          type: array
        health:
          default: unknown
          type: string
        health_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        health_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        observed:
          default: false
          type: boolean
        drifted:
          default: false
          type: boolean
        verifying:
          default: false
          type: boolean
        barred_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        on_trial:
          default: false
          type: boolean
      required:
      - auto_minor
      - product
      - instance
      - uid
      - version
      - desired_version
      - status
      - reason
      - hold
      - forced_upgrade_at
      - path
      - upgrade
      - window
      - labels
      - settings
      - placement
      title: Instance
      type: object
    InstanceChanges:
      additionalProperties: false
      properties:
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        labels:
          anyOf:
          - additionalProperties:
              anyOf:
              - maxLength: 4096
                type: string
              - type: 'null'
            maxProperties: 256
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              anyOf:
              - maxLength: 4096
                type: string
              - type: 'null'
            maxProperties: 256
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
      title: InstanceChanges
      type: object
    InstanceCount:
      properties:
        product:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        count:
          type: integer
      required:
      - product
      - version
      - status
      - count
      title: InstanceCount
      type: object
    InstanceCounts:
      properties:
        items:
          items:
            $ref: '#/components/schemas/InstanceCount'
          type: array
      required:
      - items
      title: InstanceCounts
      type: object
    InstanceFreezesChanged:
      description: An instance's own freeze was set or lifted. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        before:
          additionalProperties: true
          type: object
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - product
      - instance
      - uid
      - freezes
      title: InstanceFreezesChanged
      type: object
    InstanceHealth:
      properties:
        health:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        observed:
          default: true
          type: boolean
        flapping:
          default: false
          type: boolean
        instance:
          type: string
        number:
          anyOf:
          - type: integer
          - type: 'null'
        signals:
          items:
            $ref: '#/components/schemas/Signal'
          type: array
        drift:
          items:
            $ref: '#/components/schemas/ObjectChange'
          maxItems: 50
          type: array
        drifted_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        repair:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        verification:
          anyOf:
          - $ref: '#/components/schemas/Verification'
          - type: 'null'
          default: null
      required:
      - health
      - instance
      - number
      - signals
      - drift
      title: InstanceHealth
      type: object
    InstanceOnboarded:
      description: An instance joined the fleet. If `adopt` is set, it already runs `version`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        auto_minor:
          default: false
          type: boolean
        soak:
          default: P3D
          maxLength: 64
          type: string
        version:
          maxLength: 128
          type: string
        adopt:
          default: false
          type: boolean
        deploy:
          default: true
          type: boolean
        hold:
          default: false
          type: boolean
        window:
          type: string
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        placement:
          default:
            target: directory
            confirm: false
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        follows:
          items:
            type: string
          maxItems: 16
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - window
      title: InstanceOnboarded
      type: object
    InstancePage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Instance'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        total:
          type: integer
        unreadable:
          items:
            type: string
          type: array
      required:
      - items
      - total
      title: InstancePage
      type: object
    InstanceRecovered:
      description: The instance is healthy again, after an `InstanceUnhealthy`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: InstanceRecovered
      type: object
    InstanceRemovalStarted:
      description: An instance is leaving. stage winds it down, and answers with `StageRemoved`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        resources:
          enum:
          - keep
          - delete
          type: string
        purge:
          type: boolean
      required:
      - product
      - instance
      - uid
      - resources
      - purge
      title: InstanceRemovalStarted
      type: object
    InstanceRemoved:
      description: An instance is gone, and its name is free.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        purge:
          type: boolean
        left:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - purge
      - left
      title: InstanceRemoved
      type: object
    InstanceStatusChanged:
      description: What an instance runs, is moving to, or waits for has changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        desired_version:
          maxLength: 128
          type: string
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - desired_version
      - status
      title: InstanceStatusChanged
      type: object
    InstanceUnhealthy:
      description: The instance has become unhealthy. It comes at most once in six hours, however often that happens.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: InstanceUnhealthy
      type: object
    InstanceUpdated:
      description: An instance's own choices changed. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        auto_minor:
          type: boolean
        soak:
          default: P3D
          maxLength: 64
          type: string
        before:
          additionalProperties: true
          type: object
        window:
          type: string
        hold:
          type: boolean
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        follows:
          items:
            type: string
          maxItems: 16
          type: array
      required:
      - product
      - instance
      - uid
      - auto_minor
      - window
      - hold
      - labels
      - settings
      title: InstanceUpdated
      type: object
    InstancesUpdated:
      description: An `UpdateInstances` has been through all its instances.
      properties:
        product:
          type: string
        updated:
          type: integer
        skipped:
          type: integer
      required:
      - product
      - updated
      - skipped
      title: InstancesUpdated
      type: object
    IrreversibleMigrationsFound:
      description: A release whose `ReleasePublished` had no `irreversible` field does have such migrations.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        irreversible:
          items:
            type: string
          type: array
      required:
      - product
      - version
      - irreversible
      title: IrreversibleMigrationsFound
      type: object
    IssueToken:
      additionalProperties: false
      description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
        do.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        name:
          maxLength: 256
          minLength: 1
          type: string
        role:
          anyOf:
          - enum:
            - viewer
            - support
            - releaser
            - operator
            type: string
          - const: customer
            type: string
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        ttl:
          default: P30D
          maxLength: 64
          type: string
        products:
          anyOf:
          - items:
              type: string
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        reveals:
          default: false
          type: boolean
        issuer:
          anyOf:
          - $ref: '#/components/schemas/Issuer'
          - type: 'null'
          default: null
      required:
      - name
      - role
      - digest
      title: IssueToken
      type: object
    IssuedToken:
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        grant:
          anyOf:
          - $ref: '#/components/schemas/Grant'
          - type: 'null'
          default: null
        issuer:
          anyOf:
          - $ref: '#/components/schemas/Issuer'
          - type: 'null'
          default: null
        dashboard_url:
          type: string
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      - dashboard_url
      title: IssuedToken
      type: object
    Issuer:
      description: The person who issued a token over HTTP.
      properties:
        identities:
          items:
            type: string
          type: array
        token_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        not_after:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - identities
      title: Issuer
      type: object
    JsonValue: {}
    KeptConsole:
      properties:
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        running:
          type: integer
        arriving:
          type: integer
      required:
      - version
      - reason
      - running
      - arriving
      title: KeptConsole
      type: object
    KeyRotated:
      description: The service's store needs no other key than this.
      properties:
        key:
          type: string
      required:
      - key
      title: KeyRotated
      type: object
    KeyRotationStarted:
      description: The service encrypts with this key from now on.
      properties:
        key:
          type: string
      required:
      - key
      title: KeyRotationStarted
      type: object
    Keys:
      description: Their IDs. Both lists are empty for a service that keeps no secrets.
      properties:
        needed:
          items:
            type: string
          type: array
        available:
          items:
            type: string
          type: array
      required:
      - needed
      - available
      title: Keys
      type: object
    KubernetesPlacement:
      description: Manifests are applied to a cluster.
      properties:
        deadline:
          default: PT15M
          maxLength: 64
          type: string
        migration_deadline:
          default: PT1H
          maxLength: 64
          type: string
        target:
          const: kubernetes
          default: kubernetes
          type: string
        context:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        helm:
          anyOf:
          - enum:
            - release
            - template
            type: string
          - type: 'null'
          default: null
        helm_release:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: KubernetesPlacement
      type: object
    LabelsAnnounced:
      description: The labels of an instance from before profiles existed, repeated once so that config knows them.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        labels:
          additionalProperties:
            type: string
          type: object
      required:
      - product
      - instance
      - uid
      - labels
      title: LabelsAnnounced
      type: object
    Lease:
      properties:
        state:
          enum:
          - held
          - stop
          - lost
          type: string
      required:
      - state
      title: Lease
      type: object
    LedgerEntry:
      description: What became of one migration on one stage.
      properties:
        migration:
          type: string
        state:
          enum:
          - running
          - succeeded
          - exported
          - adopted
          - failed
          type: string
        done:
          type: boolean
        attempts:
          type: integer
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        irreversible:
          type: boolean
      required:
      - migration
      - state
      - done
      - attempts
      - number
      - version
      - irreversible
      title: LedgerEntry
      type: object
    Legacy:
      description: One console for all the versions from before each had its own.
      properties:
        below:
          maxLength: 128
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - below
      - image
      title: Legacy
      type: object
    LetGo:
      description: The instance leaves and its objects stay. Leave no Helm release pending, so that `helm` can go
        on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        kind:
          const: let-go
          default: let-go
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      title: LetGo
      type: object
    LiftFreeze:
      additionalProperties: false
      description: End a freeze, or call it off.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        expected_end:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: LiftFreeze
      type: object
    ListAffectedInstances:
      additionalProperties: false
      description: 'The instances that run a version or are moving to it, by name, as they stand once it is withdrawn.


        stage''s `PreviewRollbacks` says which of them can go back.'
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ListAffectedInstances
      type: object
    ListApprovals:
      additionalProperties: false
      description: Requests for approval, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        open_only:
          default: false
          type: boolean
      title: ListApprovals
      type: object
    ListChange:
      properties:
        at:
          format: date-time
          type: string
        version:
          maxLength: 128
          type: string
        change:
          enum:
          - supported
          - deprecated
          - removed
          type: string
      required:
      - at
      - version
      - change
      title: ListChange
      type: object
    ListComparisons:
      additionalProperties: false
      description: What `CompareTargets` has found since the last restore, for the targets that are not the `same`.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListComparisons
      type: object
    ListConfigHistory:
      additionalProperties: false
      description: An app version's revisions, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      required:
      - instance
      title: ListConfigHistory
      type: object
    ListDeliveries:
      additionalProperties: false
      description: Sent and pending deliveries, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        state:
          anyOf:
          - enum:
            - pending
            - delivered
            - abandoned
            type: string
          - type: 'null'
          default: null
      title: ListDeliveries
      type: object
    ListDestinations:
      additionalProperties: false
      description: Destinations and their health, oldest first. An instance's list has those of its product too.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        failing:
          default: false
          type: boolean
      title: ListDestinations
      type: object
    ListFreezes:
      additionalProperties: false
      description: A product's freezes, or all that apply to an instance, unless they are over.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: ListFreezes
      type: object
    ListHealthChecks:
      additionalProperties: false
      description: A product's Prometheus checks, without their credentials.
      properties:
        product:
          type: string
      required:
      - product
      title: ListHealthChecks
      type: object
    ListInstances:
      additionalProperties: false
      description: The selected instances, by name. With no `product`, those of all products.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        names:
          anyOf:
          - items:
              type: string
            maxItems: 200
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        attention:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        attention_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        health:
          anyOf:
          - enum:
            - healthy
            - unhealthy
            - unknown
            type: string
          - type: 'null'
          default: null
        drifted:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        count_up_to:
          anyOf:
          - maximum: 1000000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      title: ListInstances
      type: object
    ListMigrations:
      additionalProperties: false
      description: An instance's migration ledger, in the order of first tries.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListMigrations
      type: object
    ListNotices:
      additionalProperties: false
      description: The notices of an instance, of a product or of the whole fleet, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        kind:
          anyOf:
          - enum:
            - version-supported
            - version-deprecated
            - removal-scheduled
            - removal-reminder
            - removal-called-off
            - upgrade-scheduled
            - upgrade-missed
            - upgrade-forced
            - upgrade-blocked
            - upgrade-cancelled
            - upgrade-completed
            - upgrade-failed
            type: string
          - type: 'null'
          default: null
      title: ListNotices
      type: object
    ListParked:
      additionalProperties: false
      description: The events that the service could not act on and those behind them, and then its failing timers.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListParked
      type: object
    ListProducts:
      additionalProperties: false
      description: Every product, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
      title: ListProducts
      type: object
    ListProfileHistory:
      additionalProperties: false
      description: A profile's revisions, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
      required:
      - product
      - profile
      title: ListProfileHistory
      type: object
    ListProfileRolloutInstances:
      additionalProperties: false
      description: The instances of a profile's latest rollout, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        wave:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        states:
          anyOf:
          - items:
              type: string
            maxItems: 16
            minItems: 1
            type: array
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: ListProfileRolloutInstances
      type: object
    ListProfiles:
      additionalProperties: false
      description: The newest revision of each profile, by name. A removed one is listed until its removal is deployed.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
      required:
      - product
      title: ListProfiles
      type: object
    ListProtections:
      additionalProperties: false
      description: The products that have protected instances, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: ListProtections
      type: object
    ListReleases:
      additionalProperties: false
      description: 'The releases of a product or, with none named, of all: by product, and then by ascending version.'
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: ListReleases
      type: object
    ListSessions:
      additionalProperties: false
      description: The sessions that have not ended, by ID.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        name:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListSessions
      type: object
    ListSites:
      additionalProperties: false
      description: The sites, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        state:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListSites
      type: object
    ListStageVersions:
      additionalProperties: false
      description: An instance's whole deployment history, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListStageVersions
      type: object
    ListTokens:
      additionalProperties: false
      description: The tokens that are in force, by ID.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        issued_by_person:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListTokens
      type: object
    ListTrialInstances:
      additionalProperties: false
      description: The instances of a trial, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        wave:
          anyOf:
          - maximum: 10
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        states:
          anyOf:
          - items:
              type: string
            maxItems: 16
            minItems: 1
            type: array
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: ListTrialInstances
      type: object
    ListTrials:
      additionalProperties: false
      description: A product's open trials and the last twenty that ended, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        open_only:
          default: false
          type: boolean
      required:
      - product
      title: ListTrials
      type: object
    ListUpdate:
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
        warnings:
          items:
            type: string
          type: array
        fingerprint:
          default: ''
          type: string
      required:
      - product
      - versions
      - warnings
      title: ListUpdate
      type: object
    ListVersions:
      additionalProperties: false
      description: An instance's app versions, oldest first, then the newer releases that are pending.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListVersions
      type: object
    ListWithdrawals:
      additionalProperties: false
      description: A product's withdrawn versions, ascending.
      properties:
        product:
          type: string
      required:
      - product
      title: ListWithdrawals
      type: object
    ListedCheck:
      properties:
        name:
          type: string
        url:
          maxLength: 2000
          pattern: ^https?://[^\s/@?#]+(/[^\s?#]*)?$
          type: string
        query:
          maxLength: 4096
          minLength: 1
          type: string
        min:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        max:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        interval_seconds:
          default: 60
          maximum: 86400
          minimum: 1
          type: number
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        has_credentials:
          type: boolean
      required:
      - name
      - url
      - query
      - has_credentials
      title: ListedCheck
      type: object
    LiveRelease:
      description: The deployed revision of a Helm release, without its values.
      properties:
        name:
          type: string
        namespace:
          type: string
        revision:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        chart:
          type: string
        chart_version:
          type: string
      required:
      - name
      - namespace
      - revision
      - chart
      - chart_version
      title: LiveRelease
      type: object
    LiveReleases:
      properties:
        items:
          items:
            $ref: '#/components/schemas/LiveRelease'
          type: array
      required:
      - items
      title: LiveReleases
      type: object
    LogMark:
      description: One event of a log. No other log has it, so it also says which log is meant.
      properties:
        position:
          type: integer
        event_id:
          type: string
      required:
      - position
      - event_id
      title: LogMark
      type: object
    LogPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CloudEvent'
          type: array
        head:
          type: integer
        era:
          default: ''
          type: string
        after_id:
          default: ''
          type: string
        head_id:
          default: ''
          type: string
        marks:
          additionalProperties:
            $ref: '#/components/schemas/LogMark'
          type: object
        time:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - items
      - head
      title: LogPage
      type: object
    Mark:
      description: 'An entry of the index that a service keeps of its log: an act, or where an act''s effects begin.'
      properties:
        key:
          maxLength: 256
          minLength: 1
          type: string
        thread:
          maxLength: 256
          minLength: 1
          type: string
        is_act:
          type: boolean
        last:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
      required:
      - key
      - thread
      - is_act
      - last
      title: Mark
      type: object
    Migrate:
      description: Run one migration to its end. `attempt` counts the tries at this ID, across StageVersions.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: migrate
          default: migrate
          type: string
        migration:
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - migration
      title: Migrate
      type: object
    MigrationChanged:
      description: A StageVersion's Migration was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: MigrationChanged
      type: object
    MigrationRecorded:
      description: One migration's entry in the ledger has changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        migration:
          type: string
        state:
          enum:
          - running
          - succeeded
          - exported
          - adopted
          - failed
          type: string
        done:
          type: boolean
        attempts:
          type: integer
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        irreversible:
          type: boolean
      required:
      - product
      - instance
      - uid
      - migration
      - state
      - done
      - attempts
      - number
      - version
      - irreversible
      title: MigrationRecorded
      type: object
    MigrationsAdopted:
      description: The release that an instance was adopted on has since been published. Its migrations count as
        done.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - migrations
      title: MigrationsAdopted
      type: object
    MoveToHelmReleases:
      additionalProperties: false
      description: 'Change an instance''s placement from `helm: template` to `release`, and deploy what it runs
        again.


        Helm takes over the running objects. None is recreated, and no hook runs.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: MoveToHelmReleases
      type: object
    NewInstance:
      description: How an instance that does not exist yet would be onboarded.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        adopt:
          default: false
          type: boolean
        placement:
          default:
            target: directory
            confirm: false
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
      required:
      - product
      - version
      title: NewInstance
      type: object
    NextStepChanged:
      description: The release that an instance would take next. config answers whether it has the values for it.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - uid
      - version
      title: NextStepChanged
      type: object
    NoteLogsRead:
      additionalProperties: false
      description: Log `SecretRevealed` for the deployer, which has no log. It cannot vouch for the reader's name.
      properties:
        instance:
          type: string
        reader:
          maxLength: 256
          minLength: 1
          type: string
        command_id:
          maxLength: 256
          minLength: 1
          type: string
        pods:
          items:
            maxLength: 256
            minLength: 1
            type: string
          type: array
      required:
      - instance
      - reader
      - command_id
      - pods
      title: NoteLogsRead
      type: object
    Notice:
      properties:
        kind:
          enum:
          - version-supported
          - version-deprecated
          - removal-scheduled
          - removal-reminder
          - removal-called-off
          - upgrade-scheduled
          - upgrade-missed
          - upgrade-forced
          - upgrade-blocked
          - upgrade-cancelled
          - upgrade-completed
          - upgrade-failed
          type: string
        title:
          type: string
        body:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        subkind:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        number:
          type: integer
        product:
          type: string
        instance:
          type: string
        time:
          format: date-time
          type: string
      required:
      - kind
      - title
      - body
      - number
      - product
      - instance
      - time
      title: Notice
      type: object
    Numbered:
      properties:
        number:
          type: integer
      required:
      - number
      title: Numbered
      type: object
    ObjectChange:
      properties:
        api_version:
          default: ''
          type: string
        kind:
          type: string
        namespace:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        action:
          enum:
          - create
          - update
          - delete
          - none
          type: string
        fields:
          items:
            $ref: '#/components/schemas/FieldChange'
          type: array
        restarts:
          default: false
          type: boolean
        checked:
          default: true
          type: boolean
      required:
      - kind
      - namespace
      - name
      - action
      title: ObjectChange
      type: object
    ObjectName:
      properties:
        api_version:
          default: ''
          type: string
        kind:
          type: string
        namespace:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
      required:
      - kind
      - namespace
      - name
      title: ObjectName
      type: object
    Observation:
      description: What has changed about one instance. Whatever is left out stays as last reported.
      properties:
        instance:
          type: string
        uid:
          maxLength: 256
          minLength: 1
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        readings:
          additionalProperties:
            $ref: '#/components/schemas/Reading'
          maxProperties: 32
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        drift:
          anyOf:
          - items:
              $ref: '#/components/schemas/ObjectChange'
            maxItems: 50
            type: array
          - type: 'null'
          default: null
      required:
      - instance
      - uid
      - number
      title: Observation
      type: object
    ObserveCluster:
      additionalProperties: false
      description: 'Take or renew the lease on observing a cluster, and learn which of its instances have changed.


        Another observer may take a lease that has run out. If none has 30 seconds later, the cluster is dark.'
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        cluster:
          maxLength: 4096
          type: string
        observer:
          maxLength: 256
          minLength: 1
          type: string
        token:
          anyOf:
          - exclusiveMaximum: 9223372036854775808
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        after:
          default: 0
          exclusiveMaximum: 9223372036854775808
          minimum: 0
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
        blind:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        leaving:
          default: false
          type: boolean
      required:
      - target
      - cluster
      - observer
      title: ObserveCluster
      type: object
    ObservedInstance:
      description: An instance that has an active StageVersion. `helm.active` has the revisions of any Helm releases.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          anyOf:
          - type: string
          - type: 'null'
        settled:
          type: boolean
        labels:
          additionalProperties:
            type: string
          type: object
      required:
      - product
      - instance
      - uid
      - adopted
      - placement
      - number
      - version
      - digest
      - settled
      title: ObservedInstance
      type: object
    ObservedInstancesChanged:
      description: A cluster's observer has something new to learn from `ObserveCluster`.
      properties:
        cluster:
          type: string
      required:
      - cluster
      title: ObservedInstancesChanged
      type: object
    ObserverCheck:
      properties:
        name:
          type: string
        url:
          maxLength: 2000
          pattern: ^https?://[^\s/@?#]+(/[^\s?#]*)?$
          type: string
        query:
          maxLength: 4096
          minLength: 1
          type: string
        min:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        max:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        interval_seconds:
          default: 60
          maximum: 86400
          minimum: 1
          type: number
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        credentials:
          anyOf:
          - $ref: '#/components/schemas/PrometheusCredentials'
          - type: 'null'
          default: null
      required:
      - name
      - url
      - query
      - product
      title: ObserverCheck
      type: object
    ObserverChecks:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ObserverCheck'
          type: array
      required:
      - items
      title: ObserverChecks
      type: object
    ObserverLease:
      properties:
        state:
          type: string
        token:
          anyOf:
          - exclusiveMaximum: 9223372036854775808
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        revision:
          default: 0
          type: integer
        changed:
          items:
            $ref: '#/components/schemas/ObservedInstance'
          type: array
        removed:
          items:
            type: string
          type: array
        more:
          default: false
          type: boolean
        checks_revision:
          default: 0
          type: integer
      required:
      - state
      title: ObserverLease
      type: object
    Observing:
      description: The observer's lease that an agent holds, and what it last learnt from `ObserveCluster`.
      properties:
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        revision:
          default: 0
          exclusiveMaximum: 9223372036854775808
          minimum: 0
          type: integer
        checks_revision:
          default: 0
          exclusiveMaximum: 9223372036854775808
          minimum: 0
          type: integer
      required:
      - token
      title: Observing
      type: object
    OfferChanged:
      description: The default console changed, or the versions offered for a new instance did.
      properties:
        product:
          type: string
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        offered:
          items:
            maxLength: 128
            type: string
          type: array
      required:
      - product
      - default
      - offered
      title: OfferChanged
      type: object
    OnboardInstance:
      additionalProperties: false
      description: Install the product for a customer or, with `adopt`, register an instance that already runs.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        auto_minor:
          default: false
          type: boolean
        soak:
          default: P3D
          maxLength: 64
          type: string
        product:
          type: string
        instance:
          type: string
        window:
          maxLength: 256
          minLength: 1
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        adopt:
          default: false
          type: boolean
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        deploy:
          default: true
          type: boolean
        labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 128
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - window
      title: OnboardInstance
      type: object
    Opening:
      properties:
        start:
          format: date-time
          type: string
        end:
          format: date-time
          type: string
      required:
      - start
      - end
      title: Opening
      type: object
    OperatorsAlerted:
      description: News for a product's operators, and not for customers. It goes to the product's own destinations.
      properties:
        product:
          type: string
        topic:
          type: string
        headline:
          type: string
        detail:
          type: string
      required:
      - product
      - topic
      - headline
      - detail
      title: OperatorsAlerted
      type: object
    Outcome:
      properties:
        state:
          enum:
          - succeeded
          - exported
          - failed
          - postponed
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        output:
          anyOf:
          - maxLength: 65536
            type: string
          - type: 'null'
          default: null
        changed:
          default: true
          type: boolean
        location:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        left:
          items:
            maxLength: 4096
            type: string
          maxItems: 1000
          type: array
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        retry_seconds:
          default: 0
          maximum: 3600
          minimum: 0
          type: number
        changes:
          anyOf:
          - items:
              $ref: '#/components/schemas/ObjectChange'
            type: array
          - type: 'null'
          default: null
        cluster:
          anyOf:
          - $ref: '#/components/schemas/ClusterFacts'
          - type: 'null'
          default: null
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmReport'
          - type: 'null'
          default: null
        has_checks:
          default: false
          type: boolean
      required:
      - state
      title: Outcome
      type: object
    OverrideApproval:
      additionalProperties: false
      description: In an emergency, carry a request out with no second person. It works over HTTP only.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        approval_id:
          maxLength: 64
          minLength: 1
          type: string
        reason:
          maxLength: 1000
          minLength: 1
          type: string
      required:
      - approval_id
      - reason
      title: OverrideApproval
      type: object
    OwnValues:
      properties:
        values:
          additionalProperties: true
          type: object
        awaits_deploy:
          type: boolean
      required:
      - values
      - awaits_deploy
      title: OwnValues
      type: object
    Page_AppVersion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AppVersion'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[AppVersion]
      type: object
    Page_Approval_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Approval'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Approval]
      type: object
    Page_CloudEvent_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CloudEvent'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[CloudEvent]
      type: object
    Page_Delivery_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Delivery'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Delivery]
      type: object
    Page_Destination_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Destination'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Destination]
      type: object
    Page_HistoryEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HistoryEntry'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[HistoryEntry]
      type: object
    Page_LedgerEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/LedgerEntry'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[LedgerEntry]
      type: object
    Page_Mark_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Mark'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Mark]
      type: object
    Page_Notice_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Notice'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Notice]
      type: object
    Page_ParkedEvent_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ParkedEvent'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[ParkedEvent]
      type: object
    Page_Product_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Product'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Product]
      type: object
    Page_ProfileRevision_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ProfileRevision'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[ProfileRevision]
      type: object
    Page_Protection_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Protection'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Protection]
      type: object
    Page_PublishedRelease_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PublishedRelease'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[PublishedRelease]
      type: object
    Page_Session_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Session'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Session]
      type: object
    Page_StageVersion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StageVersion'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[StageVersion]
      type: object
    Page_Token_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Token'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Token]
      type: object
    Page_Trial_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Trial'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Trial]
      type: object
    Page_WaveMember_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/WaveMember'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[WaveMember]
      type: object
    ParentGateway:
      description: The existing Gateway that the HTTPRoutes attach to.
      properties:
        name:
          default: gateway
          maxLength: 256
          minLength: 1
          type: string
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        listener:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ParentGateway
      type: object
    ParkedEvent:
      description: An event or a timer. A timer's `type` is `fleetline.SERVICE.timer.Name`, and its `position` is
        0.
      properties:
        event_id:
          type: string
        type:
          type: string
        position:
          type: integer
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        since:
          format: date-time
          type: string
        error:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - event_id
      - type
      - position
      - product
      - instance
      - since
      - error
      title: ParkedEvent
      type: object
    PatchInstance:
      additionalProperties: false
      description: Change the fields that are given. `labels` and `settings` change key by key, and null removes
        a key.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        labels:
          anyOf:
          - additionalProperties:
              anyOf:
              - maxLength: 4096
                type: string
              - type: 'null'
            maxProperties: 256
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              anyOf:
              - maxLength: 4096
                type: string
              - type: 'null'
            maxProperties: 256
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
        instance:
          type: string
        expected:
          anyOf:
          - $ref: '#/components/schemas/InstanceChanges'
          - type: 'null'
          default: null
        expected_hold_cause:
          anyOf:
          - enum:
            - adoption
            - request
            - failure
            - rollback
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: PatchInstance
      type: object
    PatchPlacement:
      additionalProperties: false
      description: 'Change the fields of an instance''s placement that are given. Null restores a default.


        Deadlines change at once. A new `context` or `site` replaces the one or the other, once an executor has

        found the instance''s own objects through it. Until then, and after a refusal, the instance shows it as

        `placement_check`.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        deadline:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        migration_deadline:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        context:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          type: string
        expected:
          anyOf:
          - $ref: '#/components/schemas/PlacementChanges'
          - type: 'null'
          default: null
      required:
      - instance
      title: PatchPlacement
      type: object
    PatchProduct:
      additionalProperties: false
      description: Change the settings that are given, and create the product if it is new. Null restores a default.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        deprecation_period:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        force_major:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        drift:
          anyOf:
          - enum:
            - report
            - repair
            type: string
          - type: 'null'
          default: null
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        wave_soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        expected:
          anyOf:
          - $ref: '#/components/schemas/ProductChanges'
          - type: 'null'
          default: null
      required:
      - product
      title: PatchProduct
      type: object
    PatchRouting:
      additionalProperties: false
      description: Change some of a product's routing settings, and keep the others.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        settings:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        expected:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/JsonValue'
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
      required:
      - product
      - settings
      title: PatchRouting
      type: object
    PauseSending:
      additionalProperties: false
      description: Stop sending to all destinations. Notices are still stored and queued.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      title: PauseSending
      type: object
    PauseVersion:
      additionalProperties: false
      description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: PauseVersion
      type: object
    PendingChanges:
      description: How deploying the chosen revision would differ from what runs. `DiffConfig` has the manifests.
      properties:
        values:
          items:
            type: string
          type: array
        settings:
          items:
            type: string
          type: array
        profiles:
          items:
            type: string
          type: array
      title: PendingChanges
      type: object
    PlacementChanged:
      description: An instance is reached or deployed in another way. Its objects stay where they are.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        before:
          additionalProperties: true
          type: object
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
      required:
      - product
      - instance
      - uid
      - placement
      title: PlacementChanged
      type: object
    PlacementChanges:
      additionalProperties: false
      properties:
        deadline:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        migration_deadline:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        context:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: PlacementChanges
      type: object
    PlacementCheck:
      description: A placement that was asked for, and is not in effect.
      properties:
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        refusal:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - placement
      title: PlacementCheck
      type: object
    PlacementCheckRequested:
      description: stage is to find out whether this placement leads to the cluster that the instance is on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
      required:
      - product
      - instance
      - uid
      - placement
      title: PlacementCheckRequested
      type: object
    PlacementChecked:
      description: Whether a new placement leads to the cluster that the instance is on. If it does, stage uses
        it.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        refusal:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - placement
      title: PlacementChecked
      type: object
    PlanProfile:
      additionalProperties: false
      description: A dry run of `SaveProfile`. Like `PlanValues`, it is a command that changes nothing.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        save:
          $ref: '#/components/schemas/SaveProfile'
        renders:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - save
      title: PlanProfile
      type: object
    PlanStatus:
      properties:
        number:
          type: integer
        state:
          enum:
          - applying
          - applied
          - failed
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - number
      - state
      - reason
      - location
      title: PlanStatus
      type: object
    PlanStep:
      description: Apply these objects and wait until they are ready, then delete those, then pause.
      properties:
        apply:
          items:
            additionalProperties: true
            type: object
          type: array
        delete:
          items:
            additionalProperties: true
            type: object
          type: array
        pause_seconds:
          default: 0
          type: number
      title: PlanStep
      type: object
    PlanValues:
      additionalProperties: false
      description: 'A dry run of `SaveConfig` with `declared`, on the app version that is deployed or being deployed.


        It changes nothing. It is a command because it carries secrets, and tells whether they are the saved ones.

        A `conflict` means that the values cannot be saved yet, as when the release is not published.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        new:
          anyOf:
          - $ref: '#/components/schemas/NewInstance'
          - type: 'null'
          default: null
        declared:
          anyOf:
          - $ref: '#/components/schemas/DeclaredValues'
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 128
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        diff:
          default: false
          type: boolean
        from_deployed:
          default: false
          type: boolean
      required:
      - instance
      title: PlanValues
      type: object
    PlannedCommand:
      description: 'One of policy''s commands: its name, and the body that would be sent.'
      properties:
        name:
          maxLength: 256
          minLength: 1
          type: string
        body:
          additionalProperties: true
          type: object
      required:
      - name
      - body
      title: PlannedCommand
      type: object
    PlannedMigration:
      properties:
        id:
          type: string
        depends_on:
          items:
            type: string
          type: array
        irreversible:
          default: false
          type: boolean
      required:
      - id
      title: PlannedMigration
      type: object
    Pod:
      properties:
        replicas:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        env:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        env_from_secrets:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          type: array
        image_pull_secrets:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          type: array
        service_account:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        resources:
          $ref: '#/components/schemas/Resources'
          default:
            requests: {}
            limits: {}
        readiness:
          $ref: '#/components/schemas/Probe'
          default:
            path: null
            initial_delay_seconds: 0
            period_seconds: 10
            timeout_seconds: 1
            failure_threshold: 3
        liveness:
          anyOf:
          - $ref: '#/components/schemas/Probe'
          - type: 'null'
          default: null
      title: Pod
      type: object
    PodLogs:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ContainerLog'
          type: array
      required:
      - items
      title: PodLogs
      type: object
    PrepareVersion:
      additionalProperties: false
      description: Make the app version of a newer release early, so that it can be configured before the upgrade.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - instance
      - version
      title: PrepareVersion
      type: object
    Preview:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        objects:
          items:
            $ref: '#/components/schemas/ObjectChange'
          type: array
        migrations:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - objects
      - migrations
      title: Preview
      type: object
    PreviewChange:
      additionalProperties: false
      description: A dry run of one command, with its diff. It changes nothing, and is a command as it carries secrets.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        save:
          anyOf:
          - $ref: '#/components/schemas/SaveConfig'
          - type: 'null'
          default: null
        upload:
          anyOf:
          - $ref: '#/components/schemas/UploadVersion'
          - type: 'null'
          default: null
        restore:
          anyOf:
          - $ref: '#/components/schemas/RestoreConfig'
          - type: 'null'
          default: null
        deploy:
          anyOf:
          - $ref: '#/components/schemas/DeployVersion'
          - type: 'null'
          default: null
        prepare:
          anyOf:
          - $ref: '#/components/schemas/PrepareVersion'
          - type: 'null'
          default: null
      title: PreviewChange
      type: object
    PreviewConfig:
      additionalProperties: false
      description: What a newer release adds, drops and requires. With no `version`, that is the instance's next
        step.
      properties:
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: PreviewConfig
      type: object
    PreviewDeployment:
      additionalProperties: false
      description: 'How deploying an app version would change the live objects, with secrets masked. It changes
        nothing.


        It is a command, since it reads a cluster, and what others have put there is for operators only.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      required:
      - instance
      title: PreviewDeployment
      type: object
    PreviewProfile:
      additionalProperties: false
      description: Whom deploying a revision would change, and how. It examines `MAX_PREVIEWED_INSTANCES` at a time.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: PreviewProfile
      type: object
    PreviewProfileRollout:
      additionalProperties: false
      description: 'The dry run of `DeployProfile`: its waves, and how many instances each would take or skip.'
      properties:
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: PreviewProfileRollout
      type: object
    PreviewPromotion:
      additionalProperties: false
      description: 'The dry run of `PromoteTrial`: the new list, and each step that the fleet would then take.'
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: PreviewPromotion
      type: object
    PreviewRollbacks:
      additionalProperties: false
      description: Where each of these instances would go back to, or why it cannot.
      properties:
        instances:
          items:
            type: string
          maxItems: 1000
          type: array
        leaving:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - instances
      title: PreviewRollbacks
      type: object
    PreviewWindow:
      additionalProperties: false
      description: How a window is read, and its next openings.
      properties:
        window:
          maxLength: 256
          minLength: 1
          type: string
        after:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        count:
          default: 3
          maximum: 1000
          minimum: 1
          type: integer
      required:
      - window
      title: PreviewWindow
      type: object
    Probe:
      description: A GET of `path` on the console's port or, with no path, a connection to that port.
      properties:
        path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        initial_delay_seconds:
          default: 0
          maximum: 3600
          minimum: 0
          type: integer
        period_seconds:
          default: 10
          maximum: 3600
          minimum: 1
          type: integer
        timeout_seconds:
          default: 1
          maximum: 3600
          minimum: 1
          type: integer
        failure_threshold:
          default: 3
          maximum: 1000
          minimum: 1
          type: integer
      title: Probe
      type: object
    ProbeDestination:
      additionalProperties: false
      description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: ProbeDestination
      type: object
    Problem:
      properties:
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
      title: Problem
      type: object
    Product:
      properties:
        product:
          type: string
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          default: false
          type: boolean
        drift:
          default: report
          type: string
        waves:
          items:
            type: string
          type: array
        wave_soak:
          default: PT1H
          maxLength: 64
          type: string
      required:
      - product
      - deprecation_period
      - force_major
      title: Product
      type: object
    ProductChanges:
      additionalProperties: false
      properties:
        deprecation_period:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        force_major:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        drift:
          anyOf:
          - enum:
            - report
            - repair
            type: string
          - type: 'null'
          default: null
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        wave_soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      title: ProductChanges
      type: object
    ProductConfigured:
      description: A product was created, or its settings changed.
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          default: false
          type: boolean
        drift:
          default: report
          type: string
        waves:
          items:
            type: string
          type: array
        wave_soak:
          default: PT1H
          maxLength: 64
          type: string
      required:
      - product
      - deprecation_period
      - force_major
      title: ProductConfigured
      type: object
    ProductDeleted:
      description: A product is gone, and its name is free.
      properties:
        product:
          type: string
      required:
      - product
      title: ProductDeleted
      type: object
    ProductFreezesChanged:
      description: A product's freeze was set or lifted. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - product
      - freezes
      title: ProductFreezesChanged
      type: object
    Profile:
      properties:
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        min_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        max_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        removed:
          default: false
          type: boolean
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        priority:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        actor:
          type: string
        time:
          format: date-time
          type: string
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        deployed_revision:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        values:
          additionalProperties:
            type: string
          type: object
        values_yaml:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      - revision
      - actor
      - time
      - values
      title: Profile
      type: object
    ProfileAssigned:
      description: 'This instance takes this revision of a profile now, or leaves the profile if it is not for it.


        config answers with one of three events: `ProfileUnchanged`, `ProfileRefused`, or a `DeploymentRequested`

        with the purpose `config`. That deployment and its StageVersion carry `assignment_id` as `upgrade_id`.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        profile:
          type: string
        revision:
          type: integer
        assignment_id:
          type: string
      required:
      - product
      - instance
      - uid
      - profile
      - revision
      - assignment_id
      title: ProfileAssigned
      type: object
    ProfileAssignmentEnded:
      description: The one outcome of a `ProfileAssigned`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        profile:
          type: string
        revision:
          type: integer
        assignment_id:
          type: string
        outcome:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - profile
      - revision
      - assignment_id
      - outcome
      title: ProfileAssignmentEnded
      type: object
    ProfileDeployed:
      description: This is the revision of a profile that instances get when they join it. Members keep what they
        have.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
      required:
      - product
      - profile
      - revision
      title: ProfileDeployed
      type: object
    ProfileEffect:
      description: What a revision would do to instances that all get the same result.
      properties:
        instances:
          items:
            type: string
          type: array
        version:
          type: string
        changed:
          items:
            type: string
          type: array
        overridden:
          items:
            type: string
          type: array
        problem:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        diff:
          anyOf:
          - $ref: '#/components/schemas/Diff'
          - type: 'null'
          default: null
      required:
      - instances
      - version
      - changed
      - overridden
      title: ProfileEffect
      type: object
    ProfilePin:
      properties:
        profile:
          type: string
        revision:
          type: integer
      required:
      - profile
      - revision
      title: ProfilePin
      type: object
    ProfilePlan:
      properties:
        before:
          anyOf:
          - $ref: '#/components/schemas/ProfileRevision'
          - type: 'null'
        after:
          $ref: '#/components/schemas/SavedProfile'
        preview:
          anyOf:
          - $ref: '#/components/schemas/ProfilePreview'
          - type: 'null'
          default: null
      required:
      - before
      - after
      title: ProfilePlan
      type: object
    ProfilePreview:
      properties:
        revision:
          type: integer
        examined:
          type: integer
        effects:
          items:
            $ref: '#/components/schemas/ProfileEffect'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        unreadable:
          items:
            type: string
          type: array
      required:
      - revision
      - examined
      - effects
      title: ProfilePreview
      type: object
    ProfileRefused:
      description: An instance has not taken a revision of a profile, and stays as it was.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        profile:
          type: string
        revision:
          type: integer
        assignment_id:
          type: string
        reason:
          type: string
        missing:
          items:
            type: string
          type: array
        busy:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - profile
      - revision
      - assignment_id
      - reason
      title: ProfileRefused
      type: object
    ProfileRevision:
      description: A revision of a profile, without its values. Revisions count from 1 and never change.
      properties:
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        min_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        max_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        removed:
          default: false
          type: boolean
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        priority:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        actor:
          type: string
        time:
          format: date-time
          type: string
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        deployed_revision:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - product
      - profile
      - revision
      - actor
      - time
      title: ProfileRevision
      type: object
    ProfileRollout:
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        number:
          type: integer
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        wave:
          type: integer
        waves:
          items:
            $ref: '#/components/schemas/WaveProgress'
          type: array
        soak:
          maxLength: 64
          type: string
        roll_back:
          type: boolean
        started_at:
          format: date-time
          type: string
        started_by:
          type: string
        ended_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        returning:
          default: 0
          type: integer
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - profile
      - revision
      - number
      - state
      - reason
      - wave
      - waves
      - soak
      - roll_back
      - started_at
      - started_by
      - ended_at
      title: ProfileRollout
      type: object
    ProfileRolloutStarted:
      description: A revision is on its way, and its first wave is open. `ProfileDeployed` follows if it succeeds.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        number:
          type: integer
        waves:
          items:
            type: string
          type: array
        soak:
          maxLength: 64
          type: string
      required:
      - product
      - profile
      - revision
      - number
      - waves
      - soak
      title: ProfileRolloutStarted
      type: object
    ProfileRolloutStopped:
      description: A failure, a command or a later rollout has stopped it. It comes again if a rollback is asked
        for.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        number:
          type: integer
        reason:
          type: string
        automatic:
          type: boolean
        roll_back:
          type: boolean
      required:
      - product
      - profile
      - revision
      - number
      - reason
      - automatic
      - roll_back
      title: ProfileRolloutStopped
      type: object
    ProfileSaved:
      description: A profile has a new revision, which has reached no instance. Restoring and removing also add
        one.
      properties:
        product:
          type: string
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        min_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        max_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        removed:
          default: false
          type: boolean
        profile:
          type: string
        revision:
          type: integer
        priority:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      - revision
      title: ProfileSaved
      type: object
    ProfileUnchanged:
      description: An instance has taken a revision of a profile, and needed no deployment for that.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        profile:
          type: string
        revision:
          type: integer
        assignment_id:
          type: string
      required:
      - product
      - instance
      - uid
      - profile
      - revision
      - assignment_id
      title: ProfileUnchanged
      type: object
    ProfileWaveOpened:
      description: The instances of one more wave take the revision.
      properties:
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        number:
          type: integer
        wave:
          type: integer
        automatic:
          type: boolean
      required:
      - product
      - profile
      - revision
      - number
      - wave
      - automatic
      title: ProfileWaveOpened
      type: object
    PrometheusCheck:
      description: 'An instant query that is asked about each of a product''s instances on a cluster.


        In `query`, `${instance}`, `${namespace}`, `${product}`, `${version}` and `${labels.KEY}` stand for the

        instance''s own. The observer escapes each for use inside a double-quoted PromQL string. An instance is

        `unhealthy` if any sample is above `max` or below `min`. It is `unknown` if the query fails, finds

        nothing, or names a label that the instance lacks.'
      properties:
        name:
          type: string
        url:
          maxLength: 2000
          pattern: ^https?://[^\s/@?#]+(/[^\s?#]*)?$
          type: string
        query:
          maxLength: 4096
          minLength: 1
          type: string
        min:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        max:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        interval_seconds:
          default: 60
          maximum: 86400
          minimum: 1
          type: number
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - url
      - query
      title: PrometheusCheck
      type: object
    PrometheusCredentials:
      description: A bearer token, or a user name and a password.
      properties:
        token:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        username:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        password:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      title: PrometheusCredentials
      type: object
    PromoteTrial:
      additionalProperties: false
      description: Put the version of an open trial on the supported list, by the usual rules.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        expected_fingerprint:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: PromoteTrial
      type: object
    Promotion:
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
        warnings:
          items:
            type: string
          type: array
        fingerprint:
          default: ''
          type: string
        steps:
          items:
            $ref: '#/components/schemas/PromotionStep'
          type: array
      required:
      - product
      - versions
      - warnings
      - steps
      title: Promotion
      type: object
    PromotionStep:
      description: A step that instances take on their way up the list, once the version is on it.
      properties:
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        instances:
          type: integer
        tested:
          type: string
        tested_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - from_version
      - to_version
      - kind
      - instances
      - tested
      title: PromotionStep
      type: object
    Protection:
      properties:
        product:
          type: string
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
        expires_after:
          maxLength: 64
          type: string
        revision:
          type: integer
      required:
      - product
      - selector
      - expires_after
      - revision
      title: Protection
      type: object
    ProtectionRemoved:
      description: No instance of the product is protected any more.
      properties:
        product:
          type: string
      required:
      - product
      title: ProtectionRemoved
      type: object
    ProtectionSet:
      description: A product's protected instances are now those of this selector.
      properties:
        product:
          type: string
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
        expires_after:
          maxLength: 64
          type: string
        revision:
          type: integer
      required:
      - product
      - selector
      - expires_after
      - revision
      title: ProtectionSet
      type: object
    PublishRelease:
      additionalProperties: false
      description: 'Store a release for good. `files` are relative to `upstream/`.


        For a plain chart they are the chart''s files, with `Chart.yaml` at the top, or its package alone.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
        notes:
          anyOf:
          - maxLength: 10000
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      - files
      title: PublishRelease
      type: object
    PublishedRelease:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        published_at:
          format: date-time
          type: string
      required:
      - product
      - version
      - digest
      - published_at
      title: PublishedRelease
      type: object
    ReadEvents:
      additionalProperties: false
      description: Read the service's own log, of which the event stream is a copy.
      properties:
        after:
          default: 0
          exclusiveMaximum: 9223372036854775808
          minimum: 0
          type: integer
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      title: ReadEvents
      type: object
    ReadMarks:
      additionalProperties: false
      description: 'The second step of reading the audit trail: what this log has on the marks of all services.'
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        person:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        marks:
          items:
            $ref: '#/components/schemas/Mark'
          maxItems: 100
          type: array
      required:
      - marks
      title: ReadMarks
      type: object
    ReadPodLogs:
      additionalProperties: false
      description: The last log lines of an instance's unhealthy Pods. A log can echo secrets, so it is for operators.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        pod:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        lines:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      required:
      - instance
      title: ReadPodLogs
      type: object
    ReadTrail:
      additionalProperties: false
      description: What people did, and what followed from it, read from every service's log. A page has 100 at
        most.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        person:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      title: ReadTrail
      type: object
    Reading:
      description: What one source says of an instance.
      properties:
        health:
          enum:
          - healthy
          - unhealthy
          - unknown
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - health
      title: Reading
      type: object
    ReapplyRouting:
      additionalProperties: false
      description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
      required:
      - product
      title: ReapplyRouting
      type: object
    Receipt:
      properties:
        accepted:
          type: boolean
      required:
      - accepted
      title: Receipt
      type: object
    RecordHeartbeats:
      additionalProperties: false
      description: Note that these agents are heard, and say what each should do. The gateway sends this.
      properties:
        heartbeats:
          items:
            $ref: '#/components/schemas/Heartbeat'
          maxItems: 100
          type: array
      required:
      - heartbeats
      title: RecordHeartbeats
      type: object
    RejectRequest:
      additionalProperties: false
      description: Turn down a waiting request that you could have sent yourself.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        approval_id:
          maxLength: 64
          minLength: 1
          type: string
        reason:
          maxLength: 1000
          minLength: 1
          type: string
      required:
      - approval_id
      - reason
      title: RejectRequest
      type: object
    Release:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - version
      - digest
      title: Release
      type: object
    ReleaseDeleted:
      description: A release's files are gone. Its version can be published again.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ReleaseDeleted
      type: object
    ReleaseDeletionRefused:
      description: A release stays, because an instance pins it.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          type: string
      required:
      - product
      - version
      - reason
      title: ReleaseDeletionRefused
      type: object
    ReleaseDeletionStarted:
      description: config is to delete a release, unless an instance pins it.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ReleaseDeletionStarted
      type: object
    ReleaseDetails:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        published_at:
          format: date-time
          type: string
        notes:
          anyOf:
          - type: string
          - type: 'null'
        pinned_by:
          items:
            type: string
          type: array
      required:
      - product
      - version
      - digest
      - published_at
      - notes
      - pinned_by
      title: ReleaseDetails
      type: object
    ReleaseOfChart:
      properties:
        version:
          maxLength: 128
          type: string
        published:
          type: boolean
      required:
      - version
      - published
      title: ReleaseOfChart
      type: object
    ReleasePublished:
      description: A release can now be deployed.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        requires_values:
          default: false
          type: boolean
        irreversible:
          items:
            type: string
          type: array
        notes:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      - digest
      title: ReleasePublished
      type: object
    ReleaseUsage:
      additionalProperties: false
      description: Give up a usage.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        owner:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - instance
      - number
      - owner
      title: ReleaseUsage
      type: object
    RemovalAnnounced:
      description: The instance's line has a date for its removal. Comes again if that, or the forced upgrade, changes.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removal_at:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removal_at
      title: RemovalAnnounced
      type: object
    RemovalApproaching:
      description: A reminder, 30, 7 and 1 days before the instance's line is removed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removal_at:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        days:
          type: integer
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removal_at
      - days
      title: RemovalApproaching
      type: object
    RemovalCalledOff:
      description: The date that was announced for the removal of the instance's line no longer holds.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: RemovalCalledOff
      type: object
    RemovalScheduled:
      description: A deprecated line has a date for its removal.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        at:
          format: date-time
          type: string
      required:
      - product
      - version
      - at
      title: RemovalScheduled
      type: object
    Remove:
      description: Delete what was deployed for a leaving instance, and report what is `left`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        kind:
          const: remove
          default: remove
          type: string
        was_adopted:
          default: false
          type: boolean
        purge:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - adopted
      title: Remove
      type: object
    RemoveDestination:
      additionalProperties: false
      description: Forget a destination, and whatever still waits for it.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: RemoveDestination
      type: object
    RemoveHealthCheck:
      additionalProperties: false
      description: Stop a Prometheus check. Its signal no longer counts.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        name:
          type: string
      required:
      - product
      - name
      title: RemoveHealthCheck
      type: object
    RemoveInstance:
      additionalProperties: false
      description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        resources:
          default: keep
          enum:
          - keep
          - delete
          type: string
        purge:
          default: false
          type: boolean
        dry_run:
          default: false
          type: boolean
      required:
      - instance
      title: RemoveInstance
      type: object
    RemoveProfile:
      additionalProperties: false
      description: Add a revision that is for no instance. Instances keep the profile's values until that is deployed.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - profile
      title: RemoveProfile
      type: object
    RemoveProtection:
      additionalProperties: false
      description: End the protection of a product's instances.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      title: RemoveProtection
      type: object
    RemoveSite:
      additionalProperties: false
      description: Remove a site that has no instances. Its token stops at once.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          type: string
      required:
      - site
      title: RemoveSite
      type: object
    Repair:
      description: 'Apply the active StageVersion''s objects again, and do not wait. Run no migration, hook or check.


        With Helm releases, take the objects from the revisions in `helm.active`, and make no new revision.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: repair
          default: repair
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      title: Repair
      type: object
    RepairCalledOff:
      description: A hold or a freeze has begun, so a repair that has not finished is to stop.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - reason
      title: RepairCalledOff
      type: object
    RepairDrift:
      additionalProperties: false
      description: 'Apply the active StageVersion''s objects again, with no migration or hook.


        A hold or a freeze refuses it. stage answers with `RepairFinished`, and `GetHealth` shows the result.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: RepairDrift
      type: object
    RepairFinished:
      description: A repair has ended, or could not start.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        ok:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - ok
      title: RepairFinished
      type: object
    RepairRequested:
      description: stage is to repair an instance's drift.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        automatic:
          type: boolean
      required:
      - product
      - instance
      - uid
      - automatic
      title: RepairRequested
      type: object
    ReplayParked:
      additionalProperties: false
      description: Try a parked event or timer again. If it succeeds, those held behind it follow.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        event_id:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - event_id
      title: ReplayParked
      type: object
    ReportDrift:
      additionalProperties: false
      description: 'For a custom executor: say how the live objects differ from a StageVersion. Empty means not
        at all.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        drift:
          items:
            $ref: '#/components/schemas/ObjectChange'
          maxItems: 50
          type: array
        repairable:
          default: false
          type: boolean
      required:
      - instance
      - number
      - drift
      title: ReportDrift
      type: object
    ReportHealth:
      additionalProperties: false
      description: Say how an instance is, from any monitor or executor. The worst of all sources counts.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        health:
          enum:
          - healthy
          - unhealthy
          - unknown
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        source:
          type: string
        ttl:
          default: PT5M
          maxLength: 64
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - health
      - instance
      - source
      title: ReportHealth
      type: object
    ReportObservations:
      additionalProperties: false
      description: 'Report a batch of changes. If it is not `accepted`, the token is stale: send `ObserveCluster`.'
      properties:
        target:
          pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
          type: string
        cluster:
          maxLength: 4096
          type: string
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        observations:
          items:
            $ref: '#/components/schemas/Observation'
          maxItems: 200
          type: array
      required:
      - target
      - cluster
      - token
      - observations
      title: ReportObservations
      type: object
    ReportProgress:
      additionalProperties: false
      description: Say why claimed work is waiting, such as for an image that cannot be pulled. Send only changes.
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
      required:
      - token
      - reason
      title: ReportProgress
      type: object
    ReportWork:
      additionalProperties: false
      description: Say how claimed work went, and so end the claim.
      properties:
        target:
          anyOf:
          - pattern: ^[a-z0-9][a-z0-9_-]{0,127}$
            type: string
          - type: 'null'
          default: null
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        outcome:
          $ref: '#/components/schemas/Outcome'
      required:
      - token
      - outcome
      title: ReportWork
      type: object
    RequestRefused:
      description: A service or the dashboard turned a request down. Past a limit, refusals are only counted.
      properties:
        request:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        code:
          type: string
        message:
          type: string
        limit_reached:
          default: false
          type: boolean
        omitted:
          default: 0
          type: integer
      required:
      - request
      - code
      - message
      title: RequestRefused
      type: object
    RequestUpgrade:
      additionalProperties: false
      description: 'Take the next step of the path: now, in the next window, or at a given time.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        when:
          anyOf:
          - enum:
            - now
            - window
            type: string
          - format: date-time
            type: string
          default: now
        override:
          default: false
          type: boolean
        dry_run:
          default: false
          type: boolean
      required:
      - instance
      title: RequestUpgrade
      type: object
    Resources:
      properties:
        requests:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          propertyNames:
            enum:
            - cpu
            - memory
            - ephemeral-storage
          type: object
        limits:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          propertyNames:
            enum:
            - cpu
            - memory
            - ephemeral-storage
          type: object
      title: Resources
      type: object
    RestoreConfig:
      additionalProperties: false
      description: Make an earlier revision the current one.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        expected_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_desired_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        deploy:
          default: false
          type: boolean
      required:
      - instance
      - config_sequence
      title: RestoreConfig
      type: object
    RestoreProfile:
      additionalProperties: false
      description: Add a revision with the values, scope and priority of an earlier one.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        revision:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - product
      - profile
      - revision
      title: RestoreProfile
      type: object
    Resume:
      additionalProperties: false
      description: End the pause that follows a restore. stage refuses until every target is compared with the record.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        unchecked:
          default: false
          type: boolean
      title: Resume
      type: object
    ResumeSending:
      additionalProperties: false
      description: Send what was queued during a pause, and all that follows.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ResumeSending
      type: object
    ResumeVersion:
      additionalProperties: false
      description: Lift a version's pause, and count its failures from zero.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        expected_paused_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: ResumeVersion
      type: object
    Resumed:
      description: The pause that followed a restore has ended.
      properties: {}
      title: Resumed
      type: object
    RetryDestination:
      additionalProperties: false
      description: Try a failing destination now, and queue again what was abandoned.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: RetryDestination
      type: object
    RetryStage:
      additionalProperties: false
      description: Make a new attempt at the step that failed.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        expected_desired:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RetryStage
      type: object
    RetrySucceeded:
      description: An upgrade that had failed has reached `version` at a later try.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: RetrySucceeded
      type: object
    RevealConfig:
      additionalProperties: false
      description: As `GetConfig`, with the secrets in the clear.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RevealConfig
      type: object
    RevealFailure:
      additionalProperties: false
      description: What the executor saw when a StageVersion last failed. A command, since a log can echo secrets.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RevealFailure
      type: object
    ReviewedChange:
      properties:
        what:
          type: string
        before:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        after:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - what
      title: ReviewedChange
      type: object
    ReviewedDiff:
      properties:
        title:
          type: string
        text:
          type: string
      required:
      - title
      - text
      title: ReviewedDiff
      type: object
    Revision:
      description: The revision that a command made or chose.
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        deploying:
          default: false
          type: boolean
        deployed_sequence:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        missing:
          items:
            type: string
          type: array
        warnings:
          items:
            type: string
          type: array
        replaced:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      title: Revision
      type: object
    RevisionRef:
      properties:
        sequence:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - sequence
      title: RevisionRef
      type: object
    RevokeSiteToken:
      additionalProperties: false
      description: Shut a site's agent out now, until `RotateSiteToken`. The site and its instances stay.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          type: string
      required:
      - site
      title: RevokeSiteToken
      type: object
    RevokeToken:
      additionalProperties: false
      description: End a token now, with its sessions, event streams and calendar feeds, and the tokens tied to
        it.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        token_id:
          maxLength: 256
          minLength: 1
          type: string
        issued_by_person:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - token_id
      title: RevokeToken
      type: object
    RollBack:
      additionalProperties: false
      description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


        By default that is the last one active before the desired one: after a failure, the one that still is.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_desired:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RollBack
      type: object
    RollbackCompleted:
      description: The instance was rolled back, and runs `version`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: RollbackCompleted
      type: object
    RollbackDecided:
      description: Answers `RollbackRequested`. With no `refusal`, the rollback has begun, or none was needed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        leaving:
          maxLength: 128
          type: string
        refusal:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - leaving
      title: RollbackDecided
      type: object
    RollbackFailed:
      description: A rollback to `version` did not become active.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: RollbackFailed
      type: object
    RollbackOption:
      description: A StageVersion that was active and is still kept, and what `RollBack` would say to it.
      properties:
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        default:
          type: boolean
        refusal:
          anyOf:
          - type: string
          - type: 'null'
        warning:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - number
      - version
      - default
      - refusal
      - warning
      title: RollbackOption
      type: object
    RollbackPreview:
      properties:
        instance:
          type: string
        number:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        refusal:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        warning:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        desired:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RollbackPreview
      type: object
    RollbackPreviews:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RollbackPreview'
          type: array
      required:
      - items
      title: RollbackPreviews
      type: object
    RollbackRequested:
      description: stage is to take an instance back to the release before `leaving`. It answers `RollbackDecided`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        leaving:
          maxLength: 128
          type: string
      required:
      - product
      - instance
      - uid
      - leaving
      title: RollbackRequested
      type: object
    RollbackStarted:
      properties:
        number:
          type: integer
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        warnings:
          items:
            type: string
          type: array
      required:
      - number
      title: RollbackStarted
      type: object
    Rollout:
      description: 'How far a supported version has come. `pending` counts those whose next step it is, by status.


        An instance that failed on an earlier patch of the line counts as `failed` too.'
      properties:
        version:
          maxLength: 128
          type: string
        running:
          type: integer
        pending:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - onboarding
            - current
            - waiting
            - needs-config
            - upgrading
            - failed
            - blocked
            - removing
          type: object
        behind:
          type: integer
        failures:
          type: integer
        paused_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        pause_reason:
          anyOf:
          - type: string
          - type: 'null'
        published:
          default: true
          type: boolean
        health:
          additionalProperties:
            type: integer
          type: object
      required:
      - version
      - running
      - pending
      - behind
      - failures
      - paused_since
      - pause_reason
      title: Rollout
      type: object
    Rollouts:
      properties:
        product:
          type: string
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        verify_for:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_rollback:
          default: false
          type: boolean
        drift:
          default: report
          type: string
        waves:
          items:
            type: string
          type: array
        wave_soak:
          default: PT1H
          maxLength: 64
          type: string
        upgrading:
          type: integer
        rolling_back:
          default: 0
          type: integer
        queued:
          type: integer
        versions:
          items:
            $ref: '#/components/schemas/Rollout'
          type: array
      required:
      - product
      - deprecation_period
      - force_major
      - upgrading
      - queued
      - versions
      title: Rollouts
      type: object
    RotateKey:
      additionalProperties: false
      description: Move the store to another key of its key file. What is stored follows in the background.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        key:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - key
      title: RotateKey
      type: object
    RotateSiteToken:
      additionalProperties: false
      description: Give a site a new token, which reads its instances' bundles. The old one stops at once.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        site:
          type: string
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
        self_service:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
      required:
      - site
      - digest
      title: RotateSiteToken
      type: object
    Route:
      properties:
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        reason:
          type: string
        deployment:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - version
      - reason
      title: Route
      type: object
    RoutesApplied:
      description: 'A plan was carried out to its end: these consoles are served, and all others are gone.'
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      - location
      title: RoutesApplied
      type: object
    Routing:
      properties:
        product:
          type: string
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        offered:
          items:
            maxLength: 128
            type: string
          type: array
        kept:
          items:
            $ref: '#/components/schemas/KeptConsole'
          type: array
        settings:
          anyOf:
          - $ref: '#/components/schemas/RoutingSettings'
          - type: 'null'
        manifests:
          items:
            additionalProperties: true
            type: object
          type: array
        istio_operator:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
        plan:
          anyOf:
          - $ref: '#/components/schemas/PlanStatus'
          - type: 'null'
          default: null
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - consoles
      - default
      - offered
      - kept
      - settings
      - manifests
      title: Routing
      type: object
    RoutingConfigured:
      description: A product's routing settings changed.
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        settings:
          $ref: '#/components/schemas/RoutingSettings'
      required:
      - product
      - settings
      title: RoutingConfigured
      type: object
    RoutingPlanFailed:
      description: A plan stopped at a step that failed. It is tried again at `retry_at`, if that could help.
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        reason:
          type: string
        retry_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      - reason
      - retry_at
      title: RoutingPlanFailed
      type: object
    RoutingPlanned:
      description: A plan was handed to the deployer. It takes the place of any before it that was not applied.
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      title: RoutingPlanned
      type: object
    RoutingSettings:
      properties:
        namespace:
          type: string
        host:
          maxLength: 256
          minLength: 1
          type: string
        name:
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
        port:
          maximum: 65535
          minimum: 1
          type: integer
        paths:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          minItems: 1
          type: array
        follow_referer:
          default: true
          type: boolean
        backend:
          default: istio
          enum:
          - istio
          - gateway-api
          type: string
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        scheme:
          default: https
          enum:
          - https
          - http
          type: string
        list_path:
          default: /
          maxLength: 256
          minLength: 1
          type: string
        instance_path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        pod:
          $ref: '#/components/schemas/Pod'
          default:
            replicas: 1
            env: {}
            env_from_secrets: []
            image_pull_secrets: []
            service_account: null
            resources:
              limits: {}
              requests: {}
            readiness:
              failure_threshold: 3
              initial_delay_seconds: 0
              path: null
              period_seconds: 10
              timeout_seconds: 1
            liveness: null
        legacy:
          anyOf:
          - $ref: '#/components/schemas/Legacy'
          - type: 'null'
          default: null
        ingress_gateway:
          anyOf:
          - $ref: '#/components/schemas/IngressGateway'
          - type: 'null'
          default: null
        openshift_route:
          default: false
          type: boolean
        parent_gateway:
          anyOf:
          - $ref: '#/components/schemas/ParentGateway'
          - type: 'null'
          default: null
        drain:
          default: PT10S
          maxLength: 64
          type: string
      required:
      - namespace
      - host
      - name
      - image
      - port
      title: RoutingSettings
      type: object
    RunChecks:
      description: 'Run the active StageVersion''s checks once: its charts'' tests, and its Jobs marked `fleetline/check`.


        It follows an Activation that reported `has_checks`. If it fails, the instance is `unhealthy`.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: run-checks
          default: run-checks
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      title: RunChecks
      type: object
    SaveConfig:
      additionalProperties: false
      description: Add a revision to the chosen app version or, with no choice, start a new one from the latest.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        expected_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_desired_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        values:
          anyOf:
          - additionalProperties:
              type: string
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        value_files:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/ValueFile'
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        config_values:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        filename:
          default: config_values
          maxLength: 4096
          type: string
        kots_key:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        unset:
          items:
            maxLength: 4096
            type: string
          type: array
        values_yaml:
          items:
            $ref: '#/components/schemas/ValuesYaml'
          type: array
        set_values:
          items:
            type: string
          type: array
        set_strings:
          items:
            type: string
          type: array
        secret_paths:
          items:
            maxLength: 4096
            type: string
          type: array
        declared:
          anyOf:
          - $ref: '#/components/schemas/DeclaredValues'
          - type: 'null'
          default: null
        restricted:
          default: false
          type: boolean
        merge:
          default: true
          type: boolean
        dry_run:
          default: false
          type: boolean
        deploy:
          default: false
          type: boolean
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: SaveConfig
      type: object
    SaveProfile:
      additionalProperties: false
      description: 'Add a revision to a profile, or create it. What is left out stays as it is.


        The fields that give values work as those of `SaveConfig`.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        values:
          anyOf:
          - additionalProperties:
              type: string
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        value_files:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/ValueFile'
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        values_yaml:
          items:
            $ref: '#/components/schemas/ValuesYaml'
          type: array
        set_values:
          items:
            type: string
          type: array
        set_strings:
          items:
            type: string
          type: array
        secret_paths:
          items:
            maxLength: 4096
            type: string
          type: array
        unset:
          items:
            maxLength: 4096
            type: string
          type: array
        merge:
          default: true
          type: boolean
        declared:
          anyOf:
          - $ref: '#/components/schemas/DeclaredValues'
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        priority:
          anyOf:
          - maximum: 1000000
            minimum: -1000000
            type: integer
          - type: 'null'
          default: null
        min_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        max_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        clear:
          items:
            enum:
            - selector
            - min_version
            - max_version
            type: string
          type: array
      required:
      - product
      - profile
      title: SaveProfile
      type: object
    SavedProfile:
      properties:
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        min_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        max_version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        removed:
          default: false
          type: boolean
        product:
          type: string
        profile:
          type: string
        revision:
          type: integer
        priority:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        actor:
          type: string
        time:
          format: date-time
          type: string
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        deployed_revision:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        is_new:
          default: true
          type: boolean
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - profile
      - revision
      - actor
      - time
      title: SavedProfile
      type: object
    ScheduleRemoval:
      additionalProperties: false
      description: Announce when a deprecated line leaves the list, and remove it then.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        at:
          format: date-time
          type: string
        expected_removals:
          anyOf:
          - items:
              format: date-time
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
      required:
      - product
      - version
      - at
      title: ScheduleRemoval
      type: object
    SearchEvents:
      additionalProperties: false
      description: Search the service's own log, newest first. A page may be short or empty and still have a cursor.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        types:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 200
          type: array
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        correlation_id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      title: SearchEvents
      type: object
    SecretRevealed:
      description: Somebody was given secrets. It is logged before they are sent, and never holds their values.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        uid:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        what:
          type: string
        names:
          items:
            type: string
          type: array
      required:
      - what
      title: SecretRevealed
      type: object
    SeenMigration:
      properties:
        id:
          maxLength: 256
          minLength: 1
          type: string
        done:
          type: boolean
        attempts:
          default: 1
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - id
      - done
      title: SeenMigration
      type: object
    Selected:
      properties:
        matched:
          type: integer
        finished:
          type: boolean
      required:
      - matched
      - finished
      title: Selected
      type: object
    Sending:
      properties:
        paused:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - paused
      title: Sending
      type: object
    SendingPaused:
      description: Nothing goes out to any destination.
      properties:
        reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - reason
      title: SendingPaused
      type: object
    SendingResumed:
      description: Messages go out again.
      properties: {}
      title: SendingResumed
      type: object
    ServiceStatus:
      properties:
        head:
          type: integer
        relay_lag:
          type: integer
        consumer_lag:
          additionalProperties:
            anyOf:
            - type: integer
            - type: 'null'
          type: object
        parked:
          type: integer
        held:
          type: integer
        paused:
          default: false
          type: boolean
        unclaimed:
          items:
            $ref: '#/components/schemas/UnclaimedWork'
          type: array
        jobs:
          default: 0
          type: integer
        unwatched:
          items:
            type: string
          type: array
        write_fault:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        publish_fault:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        wrong_store:
          default: false
          type: boolean
        clock_jump:
          default: 0
          type: integer
      required:
      - head
      - relay_lag
      - consumer_lag
      - parked
      - held
      title: ServiceStatus
      type: object
    Session:
      properties:
        session_id:
          type: string
        name:
          type: string
        kind:
          type: string
        token_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        issuer:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        subject:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        address:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        started_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
      required:
      - session_id
      - name
      - kind
      - started_at
      - expires_at
      title: Session
      type: object
    SessionEnded:
      description: A session is over. The sessions of a token that ends go with it, and have no such event.
      properties:
        session_id:
          type: string
        name:
          type: string
        reason:
          type: string
      required:
      - session_id
      - name
      - reason
      title: SessionEnded
      type: object
    SessionStarted:
      description: Somebody has signed in.
      properties:
        session_id:
          type: string
        name:
          type: string
        kind:
          type: string
        token_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        issuer:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        subject:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        address:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        started_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        role:
          type: string
      required:
      - session_id
      - name
      - kind
      - started_at
      - expires_at
      - role
      title: SessionStarted
      type: object
    SetDestination:
      additionalProperties: false
      description: Add a destination, or replace the one of that name. What waits for it then goes to the new URL.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        url:
          maxLength: 4096
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            maxItems: 32
            minItems: 1
            type: array
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - url
      title: SetDestination
      type: object
    SetEditablePaths:
      additionalProperties: false
      description: Replace the list of paths that customers may edit. A path includes everything under it.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        paths:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 500
          type: array
      required:
      - product
      - paths
      title: SetEditablePaths
      type: object
    SetFreeze:
      additionalProperties: false
      description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        start:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        end:
          format: date-time
          type: string
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        replace:
          default: true
          type: boolean
      required:
      - name
      - end
      title: SetFreeze
      type: object
    SetHealthCheck:
      additionalProperties: false
      description: Add a Prometheus check to a product, or replace the one of the same name.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        check:
          $ref: '#/components/schemas/PrometheusCheck'
        credentials:
          anyOf:
          - $ref: '#/components/schemas/PrometheusCredentials'
          - type: 'null'
          default: null
      required:
      - product
      - check
      title: SetHealthCheck
      type: object
    SetProtection:
      additionalProperties: false
      description: Protect the instances of a product that a selector matches, in place of those protected so far.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        expires_after:
          default: P3D
          maxLength: 64
          type: string
        expected_revision:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      title: SetProtection
      type: object
    SetSupportedVersions:
      additionalProperties: false
      description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


        `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

        `GetForecast` with the same `versions`.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        versions:
          items:
            maxLength: 128
            type: string
          maxItems: 1000
          type: array
        dry_run:
          default: false
          type: boolean
        deprecated_since:
          anyOf:
          - additionalProperties:
              format: date-time
              type: string
            propertyNames:
              maxLength: 128
            type: object
          - type: 'null'
          default: null
        pause:
          anyOf:
          - items:
              maxLength: 128
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
        expected_fingerprint:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - versions
      title: SetSupportedVersions
      type: object
    Sighting:
      description: What a target holds under an instance's name. With no field set, it holds nothing.
      properties:
        uid:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        token:
          default: 0
          exclusiveMaximum: 4611686018427387904
          minimum: 0
          type: integer
        highest:
          default: 0
          exclusiveMaximum: 1073741824
          minimum: 0
          type: integer
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        digest:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        migrations:
          items:
            $ref: '#/components/schemas/SeenMigration'
          maxItems: 5000
          type: array
        drift:
          items:
            maxLength: 4096
            type: string
          maxItems: 100
          type: array
        is_original:
          default: false
          type: boolean
      title: Sighting
      type: object
    SignInRefused:
      description: A token, a code or an answer of the identity provider was not accepted.
      properties:
        reason:
          type: string
        message:
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        address:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        unrecorded:
          default: 0
          type: integer
      required:
      - reason
      - message
      title: SignInRefused
      type: object
    Signal:
      description: The last word from one source.
      properties:
        source:
          type: string
        health:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          format: date-time
          type: string
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - source
      - health
      - since
      title: Signal
      type: object
    Site:
      properties:
        name:
          type: string
        state:
          type: string
        since:
          format: date-time
          type: string
        last_heard:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        agent_version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        cluster_version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        logs_forbidden:
          default: false
          type: boolean
        namespaces:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
        instances:
          default: 0
          type: integer
        added_by:
          type: string
        added_at:
          format: date-time
          type: string
        token_issued_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        self_service:
          default: false
          type: boolean
      required:
      - name
      - state
      - since
      - added_by
      - added_at
      title: Site
      type: object
    SiteAdded:
      description: A site exists. It is `never-heard` until `SiteHeard`.
      properties:
        site:
          type: string
        self_service:
          default: false
          type: boolean
      required:
      - site
      title: SiteAdded
      type: object
    SiteDescribed:
      description: What a site's agent says of itself or its cluster has changed. Holds all of it, as it now stands.
      properties:
        site:
          type: string
        agent_version:
          pattern: ^[A-Za-z0-9_.+-]{1,64}$
          type: string
        cluster:
          anyOf:
          - $ref: '#/components/schemas/ClusterFacts'
          - type: 'null'
          default: null
        logs_forbidden:
          default: false
          type: boolean
        namespaces:
          anyOf:
          - items:
              type: string
            maxItems: 200
            type: array
          - type: 'null'
          default: null
      required:
      - site
      - agent_version
      title: SiteDescribed
      type: object
    SiteDetails:
      properties:
        name:
          type: string
        state:
          type: string
        since:
          format: date-time
          type: string
        last_heard:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        agent_version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        cluster_version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        logs_forbidden:
          default: false
          type: boolean
        namespaces:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
        instances:
          default: 0
          type: integer
        added_by:
          type: string
        added_at:
          format: date-time
          type: string
        token_issued_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        self_service:
          default: false
          type: boolean
        api_versions:
          items:
            type: string
          type: array
        instance_names:
          items:
            type: string
          type: array
      required:
      - name
      - state
      - since
      - added_by
      - added_at
      title: SiteDetails
      type: object
    SiteFacts:
      description: What an agent says of itself and its cluster. Nothing checks that it is true.
      properties:
        agent_version:
          pattern: ^[A-Za-z0-9_.+-]{1,64}$
          type: string
        cluster:
          anyOf:
          - $ref: '#/components/schemas/ClusterFacts'
          - type: 'null'
          default: null
        logs_forbidden:
          default: false
          type: boolean
        namespaces:
          anyOf:
          - items:
              type: string
            maxItems: 200
            type: array
          - type: 'null'
          default: null
      required:
      - agent_version
      title: SiteFacts
      type: object
    SiteHeard:
      description: 'A site is `connected`: for the first time, or after a silence.'
      properties:
        site:
          type: string
        silent_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        again:
          default: false
          type: boolean
      required:
      - site
      title: SiteHeard
      type: object
    SitePage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Site'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        total:
          type: integer
      required:
      - items
      - total
      title: SitePage
      type: object
    SiteRemoved:
      description: A site no longer exists.
      properties:
        site:
          type: string
      required:
      - site
      title: SiteRemoved
      type: object
    SiteReturnAnnounced:
      description: The site is heard from again, after a `SiteSilenceAnnounced`.
      properties:
        site:
          type: string
      required:
      - site
      title: SiteReturnAnnounced
      type: object
    SiteSilenceAnnounced:
      description: A site has fallen silent. It comes at most once in six hours, however often that happens.
      properties:
        site:
          type: string
        last_heard_at:
          format: date-time
          type: string
      required:
      - site
      - last_heard_at
      title: SiteSilenceAnnounced
      type: object
    SiteSilent:
      description: A site's agent is no longer heard. Its instances' health is `unknown`, and their deadlines stop.
      properties:
        site:
          type: string
        last_heard:
          format: date-time
          type: string
        instances:
          type: integer
        products:
          additionalProperties:
            type: integer
          type: object
        again:
          default: false
          type: boolean
        with_all_sites:
          default: false
          type: boolean
      required:
      - site
      - last_heard
      - instances
      title: SiteSilent
      type: object
    SiteTokenRevoked:
      description: A site has no token.
      properties:
        site:
          type: string
      required:
      - site
      title: SiteTokenRevoked
      type: object
    SiteTokenRotated:
      description: A site has a new token.
      properties:
        site:
          type: string
        self_service:
          default: false
          type: boolean
      required:
      - site
      title: SiteTokenRotated
      type: object
    Stage:
      properties:
        instance:
          type: string
        desired:
          anyOf:
          - type: integer
          - type: 'null'
        active:
          anyOf:
          - type: integer
          - type: 'null'
        state:
          anyOf:
          - enum:
            - pending
            - deploying
            - migrating
            - activating
            - active
            - retired
            - collected
            - failed
            - superseded
            type: string
          - type: 'null'
        degraded:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
        previous:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        removing:
          default: false
          type: boolean
        rollbacks:
          items:
            $ref: '#/components/schemas/RollbackOption'
          type: array
        adoption:
          anyOf:
          - $ref: '#/components/schemas/AdoptionCheck'
          - type: 'null'
          default: null
      required:
      - instance
      - desired
      - active
      - state
      - degraded
      - reason
      - location
      title: Stage
      type: object
    StageCreated:
      description: A new instance has its stage, with no StageVersion yet.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageCreated
      type: object
    StageDegraded:
      description: A failure has left objects partly changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageDegraded
      type: object
    StageProblemsChanged:
      description: Holds all that is now wrong with a stage. policy adds it to the instance's `attention`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        problems:
          items:
            $ref: '#/components/schemas/Problem'
          type: array
      required:
      - product
      - instance
      - uid
      - problems
      title: StageProblemsChanged
      type: object
    StageRemoved:
      description: The stage of an instance that is being removed has finished its clean-up.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        left:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - left
      title: StageRemoved
      type: object
    StageRepaired:
      description: A degraded stage runs one whole StageVersion again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageRepaired
      type: object
    StageVersion:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
        adopted:
          type: boolean
        created_at:
          format: date-time
          type: string
        actor:
          type: string
        state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        deployment:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        migration:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        activation:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        usages:
          items:
            $ref: '#/components/schemas/Usage'
          type: array
        verification:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        verification_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        collected:
          default: false
          type: boolean
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
        helm_revisions:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        helm_rollback_to:
          items:
            $ref: '#/components/schemas/HelmRevision'
          type: array
        hooks:
          items:
            $ref: '#/components/schemas/HookRun'
          type: array
        irreversible_hooks:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - upgrade_id
      - adopted
      - created_at
      - actor
      - state
      - reason
      - deployment
      - migration
      - activation
      - usages
      title: StageVersion
      type: object
    StageVersionActivated:
      description: A StageVersion runs.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        verifying:
          default: false
          type: boolean
        observed:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionActivated
      type: object
    StageVersionCollected:
      description: Nothing uses a StageVersion any more, and it can no longer be rolled back to.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        last_use:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionCollected
      type: object
    StageVersionCreated:
      description: A new StageVersion is the desired one.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        before:
          additionalProperties: true
          type: object
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionCreated
      type: object
    StageVersionFailed:
      description: A step failed, or stage refused the vector. What was active stays so.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        reason:
          type: string
        counts_against_version:
          default: true
          type: boolean
        rolls_back:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - reason
      title: StageVersionFailed
      type: object
    StageVersionRetired:
      description: A newer StageVersion is active in this one's place.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionRetired
      type: object
    StageVersionRetried:
      description: A failed StageVersion is under way again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionRetried
      type: object
    StageVersionSuperseded:
      description: A newer StageVersion was created before this one became active.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionSuperseded
      type: object
    Stall:
      description: Instances that, when the forecast ends, have a step to take and no time for it.
      properties:
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          type: string
        since:
          format: date-time
          type: string
        instances:
          type: integer
        examples:
          items:
            type: string
          type: array
      required:
      - status
      - reason
      - since
      - instances
      - examples
      title: Stall
      type: object
    Standing:
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        adopted_objects:
          items:
            $ref: '#/components/schemas/ObjectName'
          type: array
        helm:
          anyOf:
          - $ref: '#/components/schemas/HelmPlan'
          - type: 'null'
          default: null
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        active:
          anyOf:
          - $ref: '#/components/schemas/Vector'
          - type: 'null'
        migrated:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - placement
      - active
      - migrated
      title: Standing
      type: object
    StartTrial:
      additionalProperties: false
      description: 'Offer a published version to ordered waves of instances. Nobody else is told.


        An open trial of a lower version of the same line is superseded.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        waves:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 10
            type: array
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        auto_promote:
          default: false
          type: boolean
        roll_back:
          default: false
          type: boolean
      required:
      - product
      - version
      title: StartTrial
      type: object
    Step:
      properties:
        version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        automatic:
          type: boolean
        forced:
          type: boolean
        irreversible:
          default: false
          type: boolean
        trial:
          default: false
          type: boolean
      required:
      - version
      - kind
      - automatic
      - forced
      title: Step
      type: object
    StepRecord:
      description: A StageVersion's VectorDeployment, Migration or Activation.
      properties:
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - state
      - attempts
      title: StepRecord
      type: object
    StopProfileRollout:
      additionalProperties: false
      description: Give the revision to no more instances. A rollout that has already stopped can still be rolled
        back.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        profile:
          type: string
        expected_number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        roll_back:
          default: false
          type: boolean
      required:
      - product
      - profile
      title: StopProfileRollout
      type: object
    StopTrial:
      additionalProperties: false
      description: Start no more upgrades to the version. A trial that has already stopped can still be rolled back.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        expected_number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        roll_back:
          default: false
          type: boolean
      required:
      - product
      - version
      title: StopTrial
      type: object
    StoreRestored:
      description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
      properties:
        last_kept:
          type: integer
        taken_at:
          format: date-time
          type: string
      required:
      - last_kept
      - taken_at
      title: StoreRestored
      type: object
    SupportedVersion:
      properties:
        version:
          maxLength: 128
          type: string
        deprecated:
          type: boolean
        removable_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        supported_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        paused:
          default: false
          type: boolean
      required:
      - version
      - deprecated
      - removable_from
      - removal_at
      title: SupportedVersion
      type: object
    SupportedVersions:
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
      required:
      - product
      - versions
      title: SupportedVersions
      type: object
    SupportedVersionsChanged:
      description: 'The last event of an update: the whole list as it now stands.'
      properties:
        product:
          type: string
        before:
          additionalProperties: true
          type: object
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
      required:
      - product
      - versions
      title: SupportedVersionsChanged
      type: object
    TargetCompared:
      description: An executor has looked at a target, and stage will do nothing that sets it back.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        finding:
          enum:
          - pending
          - same
          - ahead
          - behind
          - drifted
          - taken
          - unknown
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        differences:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - finding
      - active
      - version
      title: TargetCompared
      type: object
    TargetsDiverged:
      description: stage is resuming, and these targets differ from the record or were not seen. policy holds them.
      properties:
        targets:
          items:
            $ref: '#/components/schemas/DivergedTarget'
          type: array
      required:
      - targets
      title: TargetsDiverged
      type: object
    Token:
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        grant:
          anyOf:
          - $ref: '#/components/schemas/Grant'
          - type: 'null'
          default: null
        issuer:
          anyOf:
          - $ref: '#/components/schemas/Issuer'
          - type: 'null'
          default: null
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      title: Token
      type: object
    TokenExpired:
      description: A token's time ran out.
      properties:
        token_id:
          type: string
        name:
          type: string
      required:
      - token_id
      - name
      title: TokenExpired
      type: object
    TokenIssued:
      description: Somebody may now sign in.
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        grant:
          anyOf:
          - $ref: '#/components/schemas/Grant'
          - type: 'null'
          default: null
        issuer:
          anyOf:
          - $ref: '#/components/schemas/Issuer'
          - type: 'null'
          default: null
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      title: TokenIssued
      type: object
    TokenOwner:
      properties:
        site:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: TokenOwner
      type: object
    TokenRevoked:
      description: A token was ended early.
      properties:
        token_id:
          type: string
        name:
          type: string
      required:
      - token_id
      - name
      title: TokenRevoked
      type: object
    Trail:
      description: Newest first. A page may be short or empty and still have a cursor.
      properties:
        items:
          items:
            $ref: '#/components/schemas/Act'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        unanswered:
          items:
            type: string
          type: array
      required:
      - items
      title: Trail
      type: object
    Trial:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        wave:
          type: integer
        waves:
          items:
            $ref: '#/components/schemas/WaveProgress'
          type: array
        soak:
          maxLength: 64
          type: string
        auto_promote:
          type: boolean
        roll_back:
          type: boolean
        started_at:
          format: date-time
          type: string
        started_by:
          type: string
        ended_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        returning:
          default: 0
          type: integer
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - version
      - number
      - state
      - reason
      - wave
      - waves
      - soak
      - auto_promote
      - roll_back
      - started_at
      - started_by
      - ended_at
      title: Trial
      type: object
    TrialInstanceChanged:
      description: An instance of a wave that has opened stands differently. `WaveMember` explains the fields.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        wave:
          type: integer
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - number
      - wave
      - state
      title: TrialInstanceChanged
      type: object
    TrialPassed:
      description: The last wave has passed. The trial stays open until it is promoted, stopped or superseded.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
      required:
      - product
      - version
      - number
      title: TrialPassed
      type: object
    TrialPromoted:
      description: The version is on the supported list.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
      required:
      - product
      - version
      - number
      title: TrialPromoted
      type: object
    TrialStarted:
      description: A version is on trial. `TrialWaveOpened` follows for its first wave.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        waves:
          items:
            type: string
          type: array
        soak:
          maxLength: 64
          type: string
        auto_promote:
          type: boolean
        roll_back:
          type: boolean
      required:
      - product
      - version
      - number
      - waves
      - soak
      - auto_promote
      - roll_back
      title: TrialStarted
      type: object
    TrialStopped:
      description: A failure or a command has stopped a trial. It comes again if a rollback is asked for afterwards.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        reason:
          type: string
        automatic:
          type: boolean
        roll_back:
          type: boolean
      required:
      - product
      - version
      - number
      - reason
      - automatic
      - roll_back
      title: TrialStopped
      type: object
    TrialSuperseded:
      description: A later trial, or a change of the supported list, has ended a trial.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        reason:
          type: string
      required:
      - product
      - version
      - number
      - reason
      title: TrialSuperseded
      type: object
    TrialWaveOpened:
      description: The instances of one more wave may take the version.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        wave:
          type: integer
        automatic:
          type: boolean
      required:
      - product
      - version
      - number
      - wave
      - automatic
      title: TrialWaveOpened
      type: object
    TrialWavePassed:
      description: A wave has soaked in health.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        number:
          type: integer
        wave:
          type: integer
      required:
      - product
      - version
      - number
      - wave
      title: TrialWavePassed
      type: object
    UnclaimedWork:
      description: The work that waits for a target at which no executor is active.
      properties:
        target:
          type: string
        count:
          type: integer
        since:
          format: date-time
          type: string
      required:
      - target
      - count
      - since
      title: UnclaimedWork
      type: object
    UpdateInstance:
      additionalProperties: false
      description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 128
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
      required:
      - instance
      title: UpdateInstance
      type: object
    UpdateInstances:
      additionalProperties: false
      description: Change the fields that are given, in every selected instance of a product.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        within:
          anyOf:
          - items:
              $ref: '#/components/schemas/FleetPart'
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
        product:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        names:
          anyOf:
          - items:
              type: string
            maxItems: 200
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        attention:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        attention_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        health:
          anyOf:
          - enum:
            - healthy
            - unhealthy
            - unknown
            type: string
          - type: 'null'
          default: null
        drifted:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        cluster:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        add_labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        remove_labels:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 64
            type: array
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
        dry_run:
          default: false
          type: boolean
      required:
      - product
      title: UpdateInstances
      type: object
    Upgrade:
      description: An upgrade that is scheduled or under way.
      properties:
        upgrade_id:
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        manual:
          type: boolean
        started:
          type: boolean
        starts_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - upgrade_id
      - to_version
      - kind
      - forced
      - manual
      - started
      - starts_at
      title: Upgrade
      type: object
    UpgradeBlocked:
      description: An instance must leave its unsupported line, and cannot until somebody acts.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeBlocked
      type: object
    UpgradeCancelled:
      description: An upgrade was withdrawn or overtaken.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeCancelled
      type: object
    UpgradeCompleted:
      description: The new release is active, and has been through any verification.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeCompleted
      type: object
    UpgradeFailed:
      description: The new release did not become active, or failed its verification.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        rolls_back:
          default: false
          type: boolean
        counts_against_version:
          default: true
          type: boolean
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeFailed
      type: object
    UpgradeGraph:
      properties:
        product:
          type: string
        instance:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/GraphVersion'
          type: array
        steps:
          items:
            $ref: '#/components/schemas/GraphStep'
          type: array
        recommended:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        forced_upgrade:
          anyOf:
          - $ref: '#/components/schemas/ForcedUpgrade'
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - versions
      - steps
      - recommended
      - forced_upgrade_at
      title: UpgradeGraph
      type: object
    UpgradeScheduled:
      description: An upgrade will start at a known time. If that changes, this comes again with the same `upgrade_id`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        at:
          format: date-time
          type: string
        manual:
          default: false
          type: boolean
        may_wait:
          default: false
          type: boolean
        forced_first_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      - at
      title: UpgradeScheduled
      type: object
    UpgradeStarted:
      description: config is to deploy the new release. Exactly one outcome follows.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeStarted
      type: object
    UploadVersion:
      additionalProperties: false
      description: Save the `config.yaml`, or for a plain chart the `values.yaml`, of a downloaded archive.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        expected_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        expected_desired_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
        kots_key:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        deploy:
          default: false
          type: boolean
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - files
      title: UploadVersion
      type: object
    Usage:
      properties:
        owner:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - owner
      - reason
      - expires_at
      title: Usage
      type: object
    UsageAcquired:
      description: A usage was added or renewed. Those that follow from a StageVersion's state have no event.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        owner:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - owner
      - reason
      - expires_at
      title: UsageAcquired
      type: object
    UsageReleased:
      description: A usage was given up, or has expired.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        owner:
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - owner
      title: UsageReleased
      type: object
    ValueChanges:
      properties:
        kept:
          default: true
          type: boolean
        changes:
          items:
            $ref: '#/components/schemas/FieldChange'
          type: array
        more:
          default: 0
          type: integer
      title: ValueChanges
      type: object
    ValueFile:
      description: A value that comes as a file. A `file` item takes it as it is, and any other takes its text.
      properties:
        filename:
          default: ''
          maxLength: 4096
          type: string
        content:
          anyOf:
          - type: string
          - properties:
              base64:
                type: string
            required:
            - base64
            type: object
      required:
      - content
      title: ValueFile
      type: object
    ValueSource:
      properties:
        kind:
          type: string
        profile:
          anyOf:
          - $ref: '#/components/schemas/ProfilePin'
          - type: 'null'
          default: null
        value:
          type: string
      required:
      - kind
      - value
      title: ValueSource
      type: object
    ValuesPlan:
      properties:
        sequence:
          type: integer
        config_sequence:
          type: integer
        changed:
          items:
            type: string
          type: array
        missing:
          items:
            type: string
          type: array
        warnings:
          items:
            type: string
          type: array
        undeployed:
          type: boolean
        awaits_deploy:
          type: boolean
        fingerprint:
          anyOf:
          - type: string
          - type: 'null'
        diff:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - sequence
      - config_sequence
      - changed
      - missing
      - warnings
      - undeployed
      - awaits_deploy
      - fingerprint
      title: ValuesPlan
      type: object
    ValuesYaml:
      description: A values file, as `helm -f` takes it.
      properties:
        filename:
          default: values.yaml
          maxLength: 4096
          type: string
        text:
          type: string
      required:
      - text
      title: ValuesYaml
      type: object
    Vector:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - version
      - sequence
      - config_sequence
      - digest
      title: Vector
      type: object
    VectorDeploymentChanged:
      description: A StageVersion's VectorDeployment was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: VectorDeploymentChanged
      type: object
    Verdict:
      properties:
        faults:
          items:
            $ref: '#/components/schemas/Detail'
          type: array
        warnings:
          items:
            type: string
          type: array
        changes_nothing:
          default: false
          type: boolean
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      title: Verdict
      type: object
    Verdicts:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Verdict'
          type: array
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
      required:
      - items
      - versions
      title: Verdicts
      type: object
    Verification:
      description: The watch that a product's `verify_for` keeps on a StageVersion once it is active.
      properties:
        number:
          type: integer
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        passes_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - number
      - state
      title: Verification
      type: object
    VerificationChanged:
      description: The verification of an active StageVersion has started, stalled, gone on or ended.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        automatic:
          default: false
          type: boolean
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        passes_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        rolls_back:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      title: VerificationChanged
      type: object
    VersionDeprecated:
      description: A line is no longer the latest. It comes again if a withdrawal puts `removable_from` off.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        removable_from:
          format: date-time
          type: string
      required:
      - product
      - version
      - removable_from
      title: VersionDeprecated
      type: object
    VersionOffered:
      description: A version above the instance's own is newly supported.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        notes:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - kind
      title: VersionOffered
      type: object
    VersionPaused:
      description: No more upgrades to a version start.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        automatic:
          type: boolean
      required:
      - product
      - version
      - reason
      - automatic
      title: VersionPaused
      type: object
    VersionRemoved:
      description: A line left the list.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: VersionRemoved
      type: object
    VersionResumed:
      description: Upgrades to a version go on.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: VersionResumed
      type: object
    VersionSupported:
      description: 'A version joined the list, as a new line or in place of a lower patch.


        After a withdrawal it also comes for the patch that a line falls back to, which `replaces` a higher one,

        and for a line that is no longer deprecated.'
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        replaces:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: VersionSupported
      type: object
    VersionWithdrawn:
      description: A version was taken back. The usual events of a list update follow, if it was on the list.
      properties:
        product:
          type: string
        falls_back_to:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        line_leaves:
          default: false
          type: boolean
        date_changes:
          items:
            $ref: '#/components/schemas/DateChange'
          type: array
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        roll_back:
          default: false
          type: boolean
      required:
      - product
      - version
      - reason
      title: VersionWithdrawn
      type: object
    Wave:
      description: All the upgrades of one sort to one version.
      properties:
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        instances:
          type: integer
        first:
          format: date-time
          type: string
        last:
          format: date-time
          type: string
      required:
      - to_version
      - kind
      - forced
      - instances
      - first
      - last
      title: Wave
      type: object
    WaveMember:
      properties:
        instance:
          type: string
        wave:
          type: integer
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - wave
      - state
      title: WaveMember
      type: object
    WaveProgress:
      properties:
        number:
          type: integer
        wave:
          type: string
        state:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        opened_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        soaks_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        passes_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        instances:
          additionalProperties:
            type: integer
          type: object
      required:
      - number
      - wave
      - state
      title: WaveProgress
      type: object
    WindowMissed:
      description: An upgrade to `version` did not start when announced. `act_by` is its new time, if it has one.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        upgrade_id:
          type: string
        missed_at:
          format: date-time
          type: string
        cause:
          enum:
          - outage
          - limit
          - not-ready
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - upgrade_id
      - missed_at
      - cause
      title: WindowMissed
      type: object
    WindowPreview:
      properties:
        window:
          type: string
        openings:
          items:
            $ref: '#/components/schemas/Opening'
          type: array
      required:
      - window
      - openings
      title: WindowPreview
      type: object
    WithdrawRequest:
      additionalProperties: false
      description: Take back a waiting request of your own.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        approval_id:
          maxLength: 64
          minLength: 1
          type: string
        reason:
          anyOf:
          - maxLength: 1000
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - approval_id
      title: WithdrawRequest
      type: object
    WithdrawVersion:
      additionalProperties: false
      description: 'Take a version back for good. No instance starts toward it again.


        Its line falls back to its previous patch, or leaves the list if it has none. Send it again with

        `roll_back` to add that later. `ListAffectedInstances` says what it means for each instance.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          maxLength: 500
          minLength: 1
          type: string
        roll_back:
          default: false
          type: boolean
        dry_run:
          default: false
          type: boolean
        expected_fingerprint:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      - reason
      title: WithdrawVersion
      type: object
    WithdrawalAnnounced:
      description: A version that the instance runs, or was offered, is withdrawn.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - reason
      title: WithdrawalAnnounced
      type: object
    WithdrawalOutcome:
      description: '`versions` is the list after the withdrawal.'
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
        falls_back_to:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        line_leaves:
          default: false
          type: boolean
        date_changes:
          items:
            $ref: '#/components/schemas/DateChange'
          type: array
        version:
          maxLength: 128
          type: string
        warnings:
          items:
            type: string
          type: array
        fingerprint:
          type: string
      required:
      - product
      - versions
      - version
      - warnings
      - fingerprint
      title: WithdrawalOutcome
      type: object
    Withdrawals:
      properties:
        items:
          items:
            $ref: '#/components/schemas/WithdrawnVersion'
          type: array
      required:
      - items
      title: Withdrawals
      type: object
    WithdrawnVersion:
      properties:
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        withdrawn_at:
          format: date-time
          type: string
        roll_back:
          default: false
          type: boolean
        supported_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - version
      - reason
      - withdrawn_at
      title: WithdrawnVersion
      type: object
    Work:
      properties:
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        task:
          oneOf:
          - $ref: '#/components/schemas/Deploy'
          - $ref: '#/components/schemas/Migrate'
          - $ref: '#/components/schemas/Activate'
          - $ref: '#/components/schemas/Collect'
          - $ref: '#/components/schemas/Remove'
          - $ref: '#/components/schemas/Inspect'
          - $ref: '#/components/schemas/ApplyPlan'
          - $ref: '#/components/schemas/Adopt'
          - $ref: '#/components/schemas/LetGo'
          - $ref: '#/components/schemas/Repair'
          - $ref: '#/components/schemas/RunChecks'
        timeout_seconds:
          type: number
      required:
      - token
      - placement
      - task
      - timeout_seconds
      title: Work
      type: object
    WorkOffered:
      description: Work waits for an executor. `reason` says why, if an executor has postponed it.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        target:
          type: string
        kind:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - target
      - kind
      title: WorkOffered
      type: object
    WorkWithdrawn:
      description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        target:
          type: string
        kind:
          type: string
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
      required:
      - product
      - instance
      - target
      - kind
      - token
      title: WorkWithdrawn
      type: object
