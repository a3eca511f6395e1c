/** What the forms suggest. Other names can still be typed. */
export type Choices = {
  agents: { name: string; description: string }[];
  roles: string[];
  tags: string[];
  connections: string[];
  skills: string[];
};
